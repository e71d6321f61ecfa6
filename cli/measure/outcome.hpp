// What came of timing one case.
#pragma once

#include "cli/experiment/case.hpp"
#include "cli/record/record.hpp"

namespace ecbench {

struct Outcome {
    Case spec{};
    Status status = Status::kOk;
    std::string reason{};
    std::size_t checked = 0;
    int operations_per_call = 1;
    Samples samples{};
    CalmMask calm_mask{};
    std::optional<CalmFacts> calm{};
    double gigahertz = 0;
    double running_share = 1;       ///< As in a Burst.
    std::vector<double> pace_ns{};  ///< In each round.
    Details details{};
    std::vector<std::string> warnings{};

    /// All but the case.
    void members(Archive& a);
    bool timed() const { return status == Status::kOk && !samples.empty(); }
    /// Of its calls. It was timed.
    Summary summary() const { return summarize_calm(samples, calm_mask); }
    /// For each operation, against a case of the same group. Both were timed. None if too few stretches were
    /// calm for both.
    std::optional<Estimate> speedup_over(const Outcome& other) const;
    /// The same, or else from all stretches. It is for choosing, and not for showing.
    double rough_speedup_over(const Outcome& other) const;
    /// Puts the rounds of the case's record from an earlier run before its own.
    void add_earlier(const Record& record);
};

}  // namespace ecbench
