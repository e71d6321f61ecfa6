// The affine lambda form of a point on y² + xy = x³ + ax² + b.
#pragma once

#include "algos/curve/projective_group.hpp"
#include "algos/field/pair.hpp"

namespace ecbench {

/// l is λ = x + y/x, the slope of the tangent. In the subgroup of odd order x is never 0.
template <class F>
struct LambdaAffine {
    F x, l;
};

/// 1M.
template <class F>
Affine<F> to_affine(const LambdaAffine<F>& p) {
    return {p.x, p.x * (p.x + p.l)};
}

}  // namespace ecbench
