// The engines of the operations that give a point.
#pragma once

#include "algos/engine/engine.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

/// k is below the order. The point lies in the subgroup of that order, and is not neutral. For x-only-mul, y
/// is 0 here and in the result; and on a Montgomery curve, x is any residue and k any number that is no
/// longer than p. For fixed-base-mul the point is the generator.
struct ScalarProblem {
    Natural k;
    AffinePoint point;
};

/// g·G + k·P, where g is below the order too.
struct DoubleBaseProblem {
    Natural g;
    ScalarProblem term;
};

/// The sum of its terms, of which there may be none.
struct SumProblem {
    const ScalarProblem* terms;
    std::size_t count;
};

template <class Problem>
struct PointBatch {
    std::span<const Problem> problems;
    std::span<AffinePoint> results;

    std::size_t size() const { return problems.size(); }
    PointBatch subspan(std::size_t first, std::size_t count) const {
        return {problems.subspan(first, count), results.subspan(first, count)};
    }
};

using ScalarBatch = PointBatch<ScalarProblem>;
using DoubleBaseBatch = PointBatch<DoubleBaseProblem>;
using SumBatch = PointBatch<SumProblem>;

using Multiplier = BatchEngine<ScalarBatch>;
extern template class BatchEngine<ScalarBatch>;
extern template class BatchEngine<DoubleBaseBatch>;
extern template class BatchEngine<SumBatch>;

}  // namespace ecbench
