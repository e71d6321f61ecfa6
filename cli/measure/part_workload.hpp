// The inputs of a single field or point operation, and the reference's answers.
#pragma once

#include <map>

#include "algos/reference/problems.hpp"
#include "cli/measure/trial.hpp"

namespace ecbench {

/// A call repeats the operation often enough to dwarf the clock: in one chain, or in eight that take turns.
class PartWorkload final : public Workload {
public:
    PartWorkload(const Curve& curve, Operation operation, Word seed, const Method& method);

    std::unique_ptr<Trial> prepare(Case& spec) override;

private:
    friend class PartTrial;

    /// Lane j of call i starts from point i + j, and the operand is the last point.
    const AffinePoint& start(std::size_t index) const { return pool_[index].point; }
    const AffinePoint& operand() const { return pool_.back().point; }
    const AffinePoint& expected(std::size_t index, int steps);

    std::unique_ptr<Reference> reference_;
    Operation operation_;
    std::size_t inputs_;
    std::vector<ScalarProblem> pool_;
    std::map<std::pair<std::size_t, int>, AffinePoint> expected_;
};

}  // namespace ecbench
