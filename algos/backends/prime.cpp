// The prime-curve formulas on words, for the tuned fields and the generic one.

#include "algos/backends/field_benchmark.hpp"
#include "algos/backends/prime_group.hpp"
#include "algos/backends/tuned_fields.hpp"
#include "algos/curve/fixed_window.hpp"
#include "algos/curve/weierstrass/ladder.hpp"
#include "algos/curve/weierstrass/odd_multiples.hpp"
#include "algos/field/prime/generic_residue.hpp"
#include "algos/field/prime/representations.hpp"
#include "algos/field/prime/residue.hpp"

namespace ecbench::ECBENCH_BACKEND {

extern const WordKernels word_kernels;

namespace {

struct OnWords {
    using Limb = Word;
    static constexpr int kShortRows = 4;
    static constexpr int kLongRows = Natural::kWords;

    static MontgomeryKernel kernel(int bits) {
        return word_kernels.montgomery({.subtract = true}, std::max(bits, kShortRows * kWordBits));
    }
};

/// Returns make<field, a, whether it serves the quartic>().
auto on_field(const FieldRequest& request, auto make) {
    if (request.tuned < 0) {
        return on_generic_residue<OnWords>(request.curve.field, [&]<class F>(const F&) {
            return make.template operator()<F, A::kGeneral, true>();
        });
    }
    return on_tuned_prime(request, [&]<class T>(T) {
        return on_representation<T::kP>(request.limbs == Limbs25519::kFive51, [&]<class R>(R) {
            return make.template operator()<Residue<R>, T::kA, T::kQuartic>();
        });
    });
}

Group* new_group(const FieldRequest& request, Coordinates coordinates, bool /*halving*/) {
    return on_field(request, [&]<class F, A Known, bool Quartic>() {
        return new_prime_group<F, Known, Quartic>(request.curve, coordinates, kVariableTimeInverter);
    });
}

Ladder* new_ladder(const FieldRequest& request) {
    return on_field(request, [&]<class F, A Known, bool>() -> Ladder* {
        return new WeierstrassLadder<F, Known>(request.curve);
    });
}

Multiplier* new_fixed_window(const FieldRequest& request, const OddWindows& windows) {
    return on_field(request, [&]<class F, A Known, bool>() -> Multiplier* {
        return new FixedWindow<JacobianTable<F, Known>>(request.curve, windows);
    });
}

Microbenchmark* new_benchmark(const FieldRequest& request, Operation operation) {
    return on_field(request, [&]<class F, A, bool>() -> Microbenchmark* {
        return new FieldBenchmark<F>(request.curve, operation);
    });
}

FieldFloor floor(const FieldRequest& request) {
    return on_field(request, []<class F, A, bool>() {
        constexpr int kLimbs = decltype(F::limbs)::size();
        return FieldFloor{MultiplyInstruction::kMul, kLimbs * kLimbs, kLimbs * (kLimbs + 1) / 2};
    });
}

}  // namespace

extern constinit const CurveCode prime{new_group, new_ladder, new_fixed_window, new_benchmark, floor};

}  // namespace ecbench::ECBENCH_BACKEND
