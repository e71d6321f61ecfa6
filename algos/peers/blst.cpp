// blst's multiplication in G1, which is constant time and uses GLV for a scalar below the order; and its
// Pippenger. It has no table for the generator.
#include <algorithm>

#include "algos/peers/curve_library.hpp"
#include "algos/peers/projective_library.hpp"

namespace ecbench {
namespace {

class BlstGroup final : public ProjectiveLibrary {
public:
    explicit BlstGroup(const Symbols& symbols) : ProjectiveLibrary(6, 2), symbols_(symbols) {}

    void reserve(std::size_t terms) override {
        scratch_.resize(std::max(scratch_.size(), scratch_bytes_(terms) / sizeof(Word)));
    }

    void load(Word* point, Word* scalar, const ScalarProblem& term) const override {
        from_words_(point, term.point.x.words.data());
        from_words_(point + words, term.point.y.words.data());
        std::copy_n(term.k.words.begin(), kScalarWords, scalar);
    }

    void multiply_each(Word* results, Word* points, const Word* scalars, std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i, results += 3 * words) {
            from_affine_(results, points + i * point_words);
            multiply_(results, results, scalars + i * kScalarWords, kOrderBits);
        }
    }

    void sum(Word* result, Word* points, const Word* scalars, std::size_t count) override {
        pippenger_(result, packed(points).data(), count, packed(scalars).data(), kOrderBits, scratch_.data());
    }

    void to_affine(Word* points, const Word* results, std::size_t count) const override {
        count == 1 ? to_affine_(points, results) : all_to_affine_(points, packed(results).data(), count);
    }

    void store(Natural& coordinate, const Word* element) const override {
        to_words_(coordinate.words.data(), element);
    }

private:
    static constexpr std::size_t kOrderBits = 255;

    /// A list of pointers whose second is null stands for an array.
    static std::array<const Word*, 2> packed(const Word* first) { return {first, nullptr}; }

    using Conversion = void(Word*, const Word*);
    Symbols symbols_;
    Conversion* from_words_ = symbols_.required("blst_fp_from_uint64");
    Conversion* to_words_ = symbols_.required("blst_uint64_from_fp");
    Conversion* from_affine_ = symbols_.required("blst_p1_from_affine");
    Conversion* to_affine_ = symbols_.required("blst_p1_to_affine");
    void (*all_to_affine_)(Word*, const Word* const*, std::size_t) = symbols_.required("blst_p1s_to_affine");
    void (*multiply_)(Word*, const Word*, const Word*, std::size_t) = symbols_.required("blst_p1_mult");
    std::size_t (*scratch_bytes_)(std::size_t) = symbols_.required("blst_p1s_mult_pippenger_scratch_sizeof");
    void (*pippenger_)(Word*, const Word* const*, std::size_t, const Word* const*, std::size_t,
                       Word*) = symbols_.required("blst_p1s_mult_pippenger");
    std::vector<Word> scratch_;
};

struct Blst {
    static constexpr std::string_view kName = "blst";
    static constexpr std::string_view kAdvice = "install it (conda-forge: libblst), and ";
    static constexpr std::array kFiles{"libblst.so"};

    static Algorithm description() {
        return {.name = "",
                .summary = "Supranational's blst_p1_mult and blst_p1s_mult_pippenger",
                .factories = {{{Operation::kScalarMul, Operation::kFixedBaseMul, Operation::kMultiScalarMul},
                               nullptr}},
                .constant_time = true,
                .variable_time = {Operation::kMultiScalarMul},
                .peer = Peer{},
                .restriction = [](const Task& task) {
                    return std::string(
                        is_twin_of(*task.curve, "BLS12-381") ? "" : "this library has only BLS12-381");
                }};
    }

    PeerLibrary version() const { return {"blst", lacks_mulx(file) ? "without ADX" : "", file}; }
    Handicaps handicaps(const Task& /*task*/) const { return generic_if(lacks_mulx(file)); }
    std::unique_ptr<Engine> multiplier(const Setup& setup) const {
        return projective_engine(std::make_unique<BlstGroup>(symbols), setup.task);
    }

    Symbols symbols;
    std::string file = library_holding(symbols.required("blst_p1s_mult_pippenger").address);
};

}  // namespace

Algorithm blst_peer() {
    return curve_library_peer<Blst>();
}

}  // namespace ecbench
