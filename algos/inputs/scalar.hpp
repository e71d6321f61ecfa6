// Inputs, each with the reference's answer.
#pragma once

#include "algos/engine/multiplier.hpp"
#include "algos/model/reference.hpp"

namespace ecbench {

struct ProblemSet {
    std::vector<ScalarProblem> problems;
    std::vector<AffinePoint> expected;

    void add(const Reference& reference, const ScalarProblem& problem);
};

/// Uniform scalars with distinct points. They depend only on the seed and the curve, and a longer list starts
/// with the shorter one.
std::vector<ScalarProblem> random_problems(const Reference& reference, Word seed, std::size_t count);

/// The one table of edge cases, for every algorithm: scalars near 0, r/2 and r, where an accumulator meets a
/// table entry or its opposite; sparse and dense scalars; and points with extreme coordinates.
ProblemSet edge_problems(const Reference& reference);

}  // namespace ecbench
