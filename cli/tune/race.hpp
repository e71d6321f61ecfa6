// Finds the fastest of some settings of one algorithm, by successive halving.
#pragma once

#include "cli/measure/timekeeper.hpp"

namespace ecbench {

struct RaceResult {
    std::optional<std::size_t> winner;  ///< None if no candidate could be timed.
    std::optional<std::size_t> runner_up;
    /// On fresh inputs: the winner's outcome and time, and its speed-ups over the runner-up and over the
    /// usual setting.
    Outcome outcome{};
    Estimate ns_per_op{};
    std::optional<Estimate> over_runner_up{};
    std::optional<Estimate> over_usual{};
    std::vector<std::size_t> field{};  ///< How many candidates each stage timed.
    bool any_bad = false;              ///< Whether one was wrong or failed.
};

/// The candidates are resolved, runnable, and do the same work. `usual` is that work with no option swept.
RaceResult race(Timekeeper& timekeeper, Word seed, const Method& method, std::span<const Case> candidates,
                const Case& usual, const std::function<void(double)>& progress);

}  // namespace ecbench
