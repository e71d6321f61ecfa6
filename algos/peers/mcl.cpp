// mcl's multiplications and sums in G1, on field code that it generates for the prime. All are variable time:
// even its mulCT reads a table at a secret index. It has no table for the generator.
#include <algorithm>

#include "algos/peers/curve_library.hpp"
#include "algos/peers/projective_library.hpp"

namespace ecbench {
namespace {

struct MclCurve {
    std::string_view name;
    int type;
};

constexpr std::array<MclCurve, 3> kMclCurves{{{"BN254", 4}, {"BLS12-381", 5}, {"BLS12-377", 8}}};

class MclGroup final : public ProjectiveLibrary {
public:
    /// The library has one curve at a time. So have a group of cases, and each command.
    MclGroup(const Symbols& symbols, const Curve& curve)
        : ProjectiveLibrary(kFieldWords, 3), symbols_(symbols) {
        int (*const start)(int, int) = symbols.required("mclBn_init");
        int (*const present_curve)() = symbols.required("mclBn_getCurveType");
        const int type = row_for(kMclCurves, curve)->type;
        if (present_curve() != type && start(type, 10 * kScalarWords + kFieldWords) != 0)
            throw Unavailable(
                "this mcl cannot take {}: ecbench calls its usual build, with MCL_FP_BIT=384 and "
                "MCL_FR_BIT=256",
                curve.name);
        set_field_(one_.data(), std::array<Word, 1>{1}.data(), sizeof(Word));
    }

    void load(Word* point, Word* scalar, const ScalarProblem& term) const override {
        set_field_(point, term.point.x.words.data(), sizeof one_);
        set_field_(point + words, term.point.y.words.data(), sizeof one_);
        std::ranges::copy(one_, point + 2 * words);
        set_scalar_(scalar, term.k.words.data(), kScalarWords * sizeof(Word));
    }

    void multiply_each(Word* results, Word* points, const Word* scalars, std::size_t count) const override {
        if (count == 1) return multiply_(results, points, scalars);
        std::copy_n(points, count * point_words, results);
        multiply_each_(results, scalars, count);
    }

    void sum(Word* result, Word* points, const Word* scalars, std::size_t count) override {
        sum_(result, points, scalars, count);
    }

    void to_affine(Word* points, const Word* results, std::size_t count) const override {
        count == 1 ? to_affine_(points, results) : all_to_affine_(points, results, count);
    }

    void store(Natural& coordinate, const Word* element) const override {
        get_field_(coordinate.words.data(), sizeof one_, element);
    }

private:
    static constexpr int kFieldWords = 6;

    Symbols symbols_;
    int (*set_field_)(Word*, const Word*, std::size_t) = symbols_.required("mclBnFp_setLittleEndian");
    int (*set_scalar_)(Word*, const Word*, std::size_t) = symbols_.required("mclBnFr_setLittleEndian");
    std::size_t (*get_field_)(Word*, std::size_t, const Word*) = symbols_.required("mclBnFp_getLittleEndian");
    void (*multiply_)(Word*, const Word*, const Word*) = symbols_.required("mclBnG1_mul");
    void (*multiply_each_)(Word*, const Word*, std::size_t) = symbols_.required("mclBnG1_mulEach");
    void (*sum_)(Word*, Word*, const Word*, std::size_t) = symbols_.required("mclBnG1_mulVec");
    void (*to_affine_)(Word*, const Word*) = symbols_.required("mclBnG1_normalize");
    void (*all_to_affine_)(Word*, const Word*, std::size_t) = symbols_.required("mclBnG1_normalizeVec");
    std::array<Word, kFieldWords> one_{};
};

struct Mcl {
    static constexpr std::string_view kName = "mcl";
    static constexpr std::string_view kAdvice = "build it as a shared library, and ";
    static constexpr std::array kFiles{"libmcl.so"};

    static Algorithm description() {
        return {.name = "",
                .summary = "mcl's mclBnG1_mul, _mulEach and _mulVec",
                .factories = {{{Operation::kScalarMul, Operation::kFixedBaseMul, Operation::kDoubleBaseMul,
                                Operation::kMultiScalarMul},
                               nullptr}},
                .peer = Peer{.is_strongest =
                                 [](const Task& task) {
                                     return description().does(task.operation) &&
                                            row_for(kMclCurves, *task.curve) != nullptr;
                                 }},
                .restriction = [](const Task& task) {
                    return std::string(row_for(kMclCurves, *task.curve) != nullptr
                                           ? ""
                                           : "ecbench calls this library on BN254, BLS12-381 and BLS12-377");
                }};
    }

    PeerLibrary version() const {
        return {fmt::format("mcl {:x}.{:02x}", number() >> 8, number() & 0xff), "",
                library_holding(reinterpret_cast<const void*>(number))};
    }
    static Handicaps handicaps(const Task& /*task*/) { return {}; }
    std::unique_ptr<Engine> multiplier(const Setup& setup) const {
        return projective_engine(std::make_unique<MclGroup>(symbols, setup.curve()), setup.task);
    }

    Symbols symbols;
    int (*number)() = symbols.required("mclBn_getVersion");
};

}  // namespace

Algorithm mcl_peer() {
    return curve_library_peer<Mcl>();
}

}  // namespace ecbench
