// Constantine's multiplication in G1, in constant or variable time, and its sums on one thread. Both use the
// endomorphism. It has no table for the generator.
#include <algorithm>

#include "algos/peers/curve_library.hpp"
#include "algos/peers/projective_library.hpp"

namespace ecbench {
namespace {

struct ConstantineCurve {
    std::string_view name;
    std::string_view prefix;  ///< This and the next are parts of its functions' names.
    std::string_view group;
};

constexpr std::array<ConstantineCurve, 4> kConstantineCurves{{{"BLS12-381", "bls12_381", "g1"},
                                                              {"BN254", "bn254_snarks", "g1"},
                                                              {"Pallas", "pallas", "ec"},
                                                              {"Vesta", "vesta", "ec"}}};

class ConstantineGroup final : public ProjectiveLibrary {
public:
    /// Its complete formulas in projective coordinates are the faster in constant time, and Jacobian ones
    /// otherwise.
    ConstantineGroup(const Symbols& symbols, const Curve& curve, bool constant_time)
        : ProjectiveLibrary(words_for(curve.field.bits()), 2) {
        const ConstantineCurve& names = *row_for(kConstantineCurves, curve);
        const auto on_points = [&](std::string_view name) {
            return symbols.required(fmt::format("ctt_{}_{}_{}_{}", names.prefix, names.group,
                                                constant_time ? "prj" : "jac", name));
        };
        from_words_ = symbols.required(fmt::format("ctt_{}_fp_from_big{}", names.prefix, curve.field.bits()));
        to_words_ = symbols.required(fmt::format("ctt_big{}_from_{}_fp", curve.field.bits(), names.prefix));
        from_affine_ = on_points("from_affine");
        to_affine_ = on_points("affine");
        all_to_affine_ = on_points("batch_affine");
        multiply_ = on_points(constant_time ? "scalar_mul_big_coef" : "scalar_mul_big_coef_vartime");
        sum_ = on_points("multi_scalar_mul_big_coefs_vartime");
    }

    void load(Word* point, Word* scalar, const ScalarProblem& term) const override {
        from_words_(point, term.point.x.words.data());
        from_words_(point + words, term.point.y.words.data());
        std::copy_n(term.k.words.begin(), kScalarWords, scalar);
    }

    void multiply_each(Word* results, Word* points, const Word* scalars, std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i, results += 3 * words) {
            from_affine_(results, points + i * point_words);
            multiply_(results, scalars + i * kScalarWords);
        }
    }

    void sum(Word* result, Word* points, const Word* scalars, std::size_t count) override {
        sum_(result, scalars, points, count);
    }

    void to_affine(Word* points, const Word* results, std::size_t count) const override {
        count == 1 ? to_affine_(points, results) : all_to_affine_(points, results, count);
    }

    void store(Natural& coordinate, const Word* element) const override {
        to_words_(coordinate.words.data(), element);
    }

private:
    using Function = void(Word*, const Word*);
    Function* from_words_;
    Function* to_words_;
    Function* from_affine_;
    Function* to_affine_;
    Function* multiply_;
    void (*all_to_affine_)(Word*, const Word*, std::size_t);
    void (*sum_)(Word*, const Word*, const Word*, std::size_t);
};

struct Constantine {
    static constexpr std::string_view kName = "constantine";
    static constexpr std::string_view kAdvice = "build it as a shared library, and ";
    static constexpr std::array kFiles{"libconstantine.so"};

    static Algorithm description() {
        return {.name = "",
                .summary = "Constantine's scalar_mul_big_coef and multi_scalar_mul_big_coefs_vartime",
                .factories = {{{Operation::kScalarMul, Operation::kFixedBaseMul, Operation::kMultiScalarMul},
                               nullptr}},
                .options = {&kScalarMulTiming},
                .constant_time = true,
                .variable_time = {Operation::kMultiScalarMul},
                .peer = Peer{.is_strongest =
                                 [](const Task& task) {
                                     return description().does(task.operation) &&
                                            row_for(kConstantineCurves, *task.curve) != nullptr;
                                 }},
                .restriction = [](const Task& task) {
                    return std::string(row_for(kConstantineCurves, *task.curve) != nullptr
                                           ? ""
                                           : "this library has only BLS12-381, BN254, Pallas and Vesta");
                }};
    }

    PeerLibrary version() const { return {"Constantine", is_generic ? "without assembly" : "", file}; }
    Handicaps handicaps(const Task& /*task*/) const { return generic_if(is_generic); }
    std::unique_ptr<Engine> multiplier(const Setup& setup) const {
        const bool constant_time = description().is_constant_time(setup.task, setup.settings);
        return projective_engine(std::make_unique<ConstantineGroup>(symbols, setup.curve(), constant_time),
                                 setup.task);
    }

    Symbols symbols;
    std::string file = library_holding(symbols.required("ctt_bls12_381_g1_jac_scalar_mul_big_coef").address);
    bool is_generic = lacks_mulx(file);
};

}  // namespace

Algorithm constantine_peer() {
    return curve_library_peer<Constantine>();
}

}  // namespace ecbench
