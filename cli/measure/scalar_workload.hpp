// The inputs of scalar multiplications, and the reference's answers.
#pragma once

#include "algos/reference/problems.hpp"
#include "cli/measure/trial.hpp"

namespace ecbench {

class ScalarWorkload final : public Workload {
public:
    ScalarWorkload(const Curve& curve, Word seed, const Method& method);

    std::unique_ptr<Trial> prepare(Case& spec) override;

private:
    friend class ScalarTrial;

    /// Computed on first use, once for all cases.
    const AffinePoint& expected(std::size_t index);

    std::unique_ptr<Reference> reference_;
    Word seed_;
    Method method_;
    std::vector<ScalarProblem> pool_;
    std::vector<ScalarProblem> warm_up_;
    std::vector<std::optional<AffinePoint>> expected_;
    /// One call's, shared by the trials, which take turns.
    std::vector<ScalarProblem> problems_;
    std::vector<AffinePoint> results_;
};

/// Throws WrongResult, with the input, if the two differ.
void require_equal(const ScalarProblem& problem, const AffinePoint& result, const AffinePoint& expected);

/// No point of any curve. Outputs start as this, so one that is never written cannot pass.
inline constexpr AffinePoint kUnwritten{.x = {{1}}, .y = {{1}}, .infinity = true};

}  // namespace ecbench
