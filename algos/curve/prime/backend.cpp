// Instantiates the prime-curve formulas. CMake compiles this file once per instruction set.
#include "algos/curve/prime/backend.hpp"

#include "algos/curve/prime/jacobian.hpp"
#include "algos/curve/prime/ladder.hpp"
#include "algos/curve/prime/quartic.hpp"
#include "algos/field/prime/residue.hpp"
#include "algos/field/prime/saturated.hpp"
#include "algos/field/prime/unsaturated.hpp"
#include "algos/parts/field_part.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

constexpr auto kInverter = [](const auto& a) { return invert_variable_time(a); };

/// Calls `make` with the curve's field.
template <class Make>
auto on_field(const Curve& curve, Limbs25519 limbs, Make make) -> decltype(make(Field256{})) {
    const auto is = [&](const Natural& prime) {
        return __builtin_memcmp(&curve.p, &prime, sizeof prime) == 0;
    };
    if (is(kPrime192)) return make(Field192{});
    if (is(kPrime224)) return make(Field224{});
    if (is(kPrime256)) return make(Field256{});
    if (is(kPrime384)) return make(Field384{});
    if (is(kPrime521)) return make(Field521{});
    if (is(kPrime25519)) return limbs == Limbs25519::kFive51 ? make(Field25519x51{}) : make(Field25519x64{});
    return {};
}

Group* new_group(const Curve& curve, Limbs25519 limbs) {
    return on_field(curve, limbs, [&]<class R>(R) -> Group* {
        if constexpr (R::kPrime == kPrime25519) {
            if (curve.form == CurveForm::kJacobiQuartic) {
                return new ProjectiveGroup<Quartic<Residue<R>>, decltype(kInverter)>(curve, kInverter);
            }
        }
        return new ProjectiveGroup<Jacobian<Residue<R>>, decltype(kInverter)>(curve, kInverter);
    });
}

Ladder* new_ladder(const Curve& curve, Limbs25519 limbs, int order_bits) {
    return on_field(curve, limbs,
                    [&]<class R>(R) -> Ladder* { return new PrimeLadder<Residue<R>>(curve, order_bits); });
}

Part* new_field_part(const Curve& curve, Limbs25519 limbs, Operation operation) {
    return on_field(curve, limbs,
                    [&]<class R>(R) { return new_common_field_part<Residue<R>>(curve, operation); });
}

FieldFloor floor(const Curve& curve, Limbs25519 limbs) {
    return on_field(curve, limbs, []<class R>(R) {
        return FieldFloor{MultiplyInstruction::kMul, R::kLimbs * R::kLimbs, R::kLimbs * (R::kLimbs + 1) / 2};
    });
}

}  // namespace

constinit const PrimeBackend kPrimeBackend{new_group, new_ladder, new_field_part, floor};

}  // namespace ecbench::ECBENCH_BACKEND
