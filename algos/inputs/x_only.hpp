// The inputs of x-only-mul.
#pragma once

#include "algos/base/random.hpp"
#include "algos/inputs/scalar.hpp"

namespace ecbench {

/// As RFC 7748 makes a scalar: as long as the field's prime, and a multiple of the cofactor.
Natural clamped(const Curve& curve, Natural k);

/// A secret scalar. On a Montgomery curve it is clamped, so that X25519 and X448 take it as it is.
Natural random_x_only_scalar(const Curve& curve, Random& random);
/// Those of scalar-mul without y, and with such scalars.
std::vector<ScalarProblem> random_x_only_problems(const Reference& reference, Word seed, std::size_t count);

/// Those of scalar-mul. On a Montgomery curve also scalars beyond the order, and points of small order and on
/// the twist.
ProblemSet x_only_edge_problems(const Reference& reference);

}  // namespace ecbench
