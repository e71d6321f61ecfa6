// The coordinate systems of the curves over a prime field.
#pragma once

#include "algos/backends/tuned_fields.hpp"
#include "algos/curve/edwards/extended.hpp"
#include "algos/curve/quartic/xxyzz.hpp"
#include "algos/curve/weierstrass/jacobian.hpp"

namespace ecbench {

/// The caller owns the result, which is null for coordinates that are not compiled on this field.
template <PrimeField F, class T, class Inverter>
Group* new_prime_group(const Curve& curve, Coordinates coordinates, const Inverter& inverter) {
    if (coordinates == Coordinates::kJacobian)
        return new ProjectiveGroup<Jacobian<F, T::kA>, Inverter>(curve, inverter);
    if constexpr (T::kOtherModels) {
        if (coordinates == Coordinates::kExtended)
            return new ProjectiveGroup<Extended<F, T::kEdwardsA>, Inverter>(curve, inverter);
        if (coordinates == Coordinates::kXxyzz)
            return new ProjectiveGroup<Xxyzz<F>, Inverter>(curve, inverter);
    }
    return nullptr;
}

}  // namespace ecbench
