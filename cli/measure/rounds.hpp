// Times a group of cases in short stretches, checking every output.
#pragma once

#include "cli/measure/burst.hpp"
#include "cli/record/record.hpp"

namespace ecbench {

struct Outcome {
    Case spec{};
    Status status = Status::kOk;
    std::string reason{};
    std::size_t checked = 0;
    int operations_per_call = 1;
    Samples samples{};
    std::vector<double> gigahertz{};  ///< In each round.
    std::vector<double> pace_ns{};
    std::optional<CalmFacts> calm{};
    int disturbed_rounds = 0;
    Details details{};
    std::vector<std::string> warnings{};

    /// All but the case.
    void members(Archive& a);
    bool timed() const { return status == Status::kOk && !samples.empty(); }
    /// For each operation, against a case of the same group. Both were timed.
    Estimate speedup_over(const Outcome& other) const;
};

/// The place of each case's baseline in its group. Negative, or past the end of the list, if it has none.
using Baselines = std::vector<int>;

/// What outlasts a group.
struct Bench {
    BurstTimer timer;
    Calm calm;
};

class Rounds {
public:
    Rounds(Word seed, const Method& method, Bench& bench)
        : seed_(seed), method_(method), workloads_(seed, method), bench_(bench) {}

    /// The cases share a workload, and none is skipped. `progress` gets the fraction done.
    std::vector<Outcome> run(std::span<const Case> cases, const Baselines& baselines,
                             const std::function<void(double)>& progress);

private:
    Word seed_;
    Method method_;
    Workloads workloads_;
    Bench& bench_;
};

}  // namespace ecbench
