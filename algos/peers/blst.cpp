// blst's multiplication in G1, which is constant time and uses GLV for a scalar below the order; and its
// Pippenger. It has no table for the generator.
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
                .summary = "Supranational's blst_p1_mult and blst_p1s_mult_pippenger",
                .factories = {{{Operation::kScalarMul, Operation::kFixedBaseMul, Operation::kMultiScalarMul},
                               nullptr}},
                .options = {&kTerms},
                .variable_time = {Operation::kMultiScalarMul},
                .peer = Peer{.is_strongest =
                                 [](const Task& task) {
                                     return description().does(task.operation) &&
                                            task.curve->name == "BLS12-381";
                                 }},
                .restriction = [](const Task& task) {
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
    std::size_t (*scratch_bytes)(std::size_t) = symbols.required("blst_p1s_mult_pippenger_scratch_sizeof");
    void (*pippenger)(Jacobian*, const Affine* const*, std::size_t, const void* const*, std::size_t,
                      Word*) = symbols.required("blst_p1s_mult_pippenger");

    void load(Affine& out, const AffinePoint& point) const {
        auto& [x, y] = out;
        from_words(&x, point.x.words.data());
        from_words(&y, point.y.words.data());
    }

    void store(AffinePoint& out, const Jacobian& point) const {
        out = {.infinity = is_infinity(&point)};
        if (out.infinity) return;
        Affine affine;
        const auto& [x, y] = affine;
        to_affine(&affine, &point);
        to_words(out.x.words.data(), &x);
        to_words(out.y.words.data(), &y);
    }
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
        Blst::Jacobian point;
        library_.load(affine, problem.point);
        library_.from_affine(&point, &affine);
        library_.mult(&point, &point, &problem.k, bits_);
        library_.store(result, point);
    }

    const Blst& library_;
    int bits_;
};

/// Points and scalars go in two packed arrays, as its own bindings pass them.
class BlstSums final : public BatchEngine<SumBatch> {
public:
    BlstSums(const Blst& library, int bits) : library_(library), bits_(bits) {}

    void set_up(SumBatch batch) override {
        for (const SumProblem& sum : batch.problems) {
            points_.resize(std::max(points_.size(), sum.count));
            scalars_.resize(points_.size());
            scratch_.resize(std::max(scratch_.size(), library_.scratch_bytes(points_.size()) / sizeof(Word)));
        }
    }

    void compute(SumBatch batch) override {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const auto [terms, count] = batch.problems[i];
            for (std::size_t j = 0; j < count; ++j) {
                library_.load(points_[j], terms[j].point);
                std::copy_n(terms[j].k.words.begin(), scalars_[j].size(), scalars_[j].begin());
            }
            const std::array<const Blst::Affine*, 2> points{points_.data(), nullptr};
            const std::array<const void*, 2> scalars{scalars_.data(), nullptr};
            Blst::Jacobian sum{};
            if (count > 0)
                library_.pippenger(&sum, points.data(), count, scalars.data(), bits_, scratch_.data());
            library_.store(batch.results[i], sum);
        }
    }

private:
    const Blst& library_;
    int bits_;
    std::vector<Blst::Affine> points_;
    std::vector<std::array<Word, 4>> scalars_;
    std::vector<Word> scratch_;
};

std::unique_ptr<Engine> Blst::multiplier(const Setup& setup) const {
    const int bits = setup.curve().order.bit_length();
    if (setup.task.operation == Operation::kMultiScalarMul) return std::make_unique<BlstSums>(*this, bits);
    return std::make_unique<BlstMultiplier>(*this, bits);
}

}  // namespace

Algorithm blst_peer() {
    return curve_library_peer<Blst>();
}

}  // namespace ecbench
