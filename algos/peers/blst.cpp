// blst's multiplication in G1, which is constant time and uses GLV for a scalar below the order.
#include "algos/peers/curve_library.hpp"

namespace ecbench {
namespace {

struct Blst {
    static constexpr std::string_view kName = "blst";

    static constexpr std::string_view kAdvice = "build it as a shared library, and ";
    static constexpr std::array kFiles{"libblst.so"};

    using Element = std::array<Word, 6>;
    using Affine = std::array<Element, 2>;
    using Jacobian = std::array<Element, 3>;

    explicit Blst(const Symbols& from) : symbols(from) {}

    static Algorithm description() {
        return {.name = "",
                .summary = "Supranational's blst_p1_mult",
                .factories = for_scalar_mul(nullptr),
                .is_strongest_peer =
                    [](const Task& task) {
                        return task.operation == Operation::kScalarMul && task.curve->name == "BLS12-381";
                    },
                .restriction =
                    [](const Task& task) {
                        return std::string(
                            is_twin_of(*task.curve, "BLS12-381") ? "" : "this library has only BLS12-381");
                    }};
    }
    PeerLibrary version() const { return {file_of_symbol(reinterpret_cast<const void*>(mult))}; }
    std::unique_ptr<Engine> multiplier(const Setup& setup) const;

    Symbols symbols;
    void (*from_words)(Element*, const Word*) = symbols.required("blst_fp_from_uint64");
    void (*to_words)(Word*, const Element*) = symbols.required("blst_uint64_from_fp");
    void (*from_affine)(Jacobian*, const Affine*) = symbols.required("blst_p1_from_affine");
    void (*to_affine)(Affine*, const Jacobian*) = symbols.required("blst_p1_to_affine");
    bool (*is_infinity)(const Jacobian*) = symbols.required("blst_p1_is_inf");
    void (*mult)(Jacobian*, const Jacobian*, const void*, std::size_t) = symbols.required("blst_p1_mult");
};

class BlstMultiplier final : public Multiplier {
public:
    BlstMultiplier(const Blst& library, int bits) : library_(library), bits_(bits) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) multiply(results[i], problems[i]);
    }

private:
    void multiply(AffinePoint& result, const ScalarProblem& problem) const {
        Blst::Affine affine;
        auto& [x, y] = affine;
        Blst::Jacobian point;
        library_.from_words(&x, problem.point.x.words.data());
        library_.from_words(&y, problem.point.y.words.data());
        library_.from_affine(&point, &affine);
        library_.mult(&point, &point, &problem.k, bits_);
        result = {.infinity = library_.is_infinity(&point)};
        if (result.infinity) return;
        library_.to_affine(&affine, &point);
        library_.to_words(result.x.words.data(), &x);
        library_.to_words(result.y.words.data(), &y);
    }

    const Blst& library_;
    int bits_;
};

std::unique_ptr<Engine> Blst::multiplier(const Setup& setup) const {
    return std::make_unique<BlstMultiplier>(*this, setup.curve().order.bit_length());
}

}  // namespace

Algorithm blst_peer() {
    return curve_library_peer<Blst>();
}

}  // namespace ecbench
