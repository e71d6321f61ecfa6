// The three multipliers in vector lanes.
#pragma once

#include "algos/curve/projective_group.hpp"
#include "algos/field/prime/interleaved.hpp"
#include "algos/montgomery/vector_digit.hpp"
#include "algos/scalar/lane_jacobian/three_multipliers.hpp"

namespace ecbench {

/// Without vectors this is the paper's serial version: the same products, one after another.
template <class K>
Group* new_three_lane_group(const Curve& curve) {
    using Digit = std::conditional_t<kHasVectors, VectorDigit<kLanes == 2 ? 2 : 1>, WordDigit<32>>;
    using F = InterleavedField<CarryChains<Digit, kHasVectors ? 1 : 4>, K::Lanes::kPrime>;
    return new ProjectiveGroup<ThreeMultipliers<F>, decltype(kVariableTimeInverter)>(curve,
                                                                                     kVariableTimeInverter);
}

}  // namespace ecbench
