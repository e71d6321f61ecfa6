// The engine of scalar-mul and x-only-mul.
#pragma once

#include "algos/algorithm/engine.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

/// k is below the order. The point lies in the subgroup of that order, and is not neutral. For x-only-mul, y
/// is 0 here and in the result; and on a Montgomery curve, x is any residue and k any number that is no
/// longer than p.
struct ScalarProblem {
    Natural k;
    AffinePoint point;
};

/// results[i] = problems[i].k · problems[i].point.
struct ScalarBatch {
    std::span<const ScalarProblem> problems;
    std::span<AffinePoint> results;

    std::size_t size() const { return problems.size(); }
    ScalarBatch subspan(std::size_t first, std::size_t count) const {
        return {problems.subspan(first, count), results.subspan(first, count)};
    }
};

using Multiplier = BatchEngine<ScalarBatch>;
extern template class BatchEngine<ScalarBatch>;

}  // namespace ecbench
