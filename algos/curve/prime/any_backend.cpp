// Instantiates the prime-curve formulas on the run-time field. CMake compiles this file once per instruction
// set.
#include "algos/curve/prime/backend.hpp"
#include "algos/curve/prime/jacobian.hpp"
#include "algos/curve/prime/ladder.hpp"
#include "algos/curve/prime/quartic.hpp"
#include "algos/field/prime/any_residue.hpp"
#include "algos/parts/field_part.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

struct OnWords {
    using Limb = Word;
    static constexpr int kShortRows = 4;
    static constexpr int kLongRows = Natural::kWords;

    static MontgomeryKernel kernel(int bits) {
        return kWordKernels.montgomery({.subtract = true}, std::max(bits, kShortRows * kWordBits));
    }
};

constexpr auto kAnyInverter = [](const auto& a) { return invert(a); };

Group* new_any_group(const Curve& curve, Limbs25519 /*limbs*/) {
    return on_any_residue<OnWords>(curve, [&]<class F>(const F&) -> Group* {
        if (curve.form == CurveForm::kJacobiQuartic)
            return new ProjectiveGroup<Quartic<F>, decltype(kAnyInverter)>(curve, kAnyInverter);
        return new ProjectiveGroup<Jacobian<F>, decltype(kAnyInverter)>(curve, kAnyInverter);
    });
}

Ladder* new_any_ladder(const Curve& curve, Limbs25519 /*limbs*/, int order_bits) {
    return on_any_residue<OnWords>(
        curve, [&]<class F>(const F&) -> Ladder* { return new PrimeLadder<F>(curve, order_bits); });
}

Part* new_any_field_part(const Curve& curve, Limbs25519 /*limbs*/, Operation operation) {
    return on_any_residue<OnWords>(
        curve, [&]<class F>(const F&) { return new_common_field_part<F>(curve, operation); });
}

}  // namespace

constinit const PrimeBackend kAnyPrimeBackend{new_any_group, new_any_ladder, new_any_field_part, nullptr};

}  // namespace ecbench::ECBENCH_BACKEND
