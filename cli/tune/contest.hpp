// The choices that an experiment leaves open, the races that decide them, and the experiment that results.
#pragma once

#include <filesystem>

#include "cli/experiment/experiment.hpp"
#include "cli/measure/runner.hpp"

namespace ecbench {

/// The cases of one entry of `cases` that do the same work with one algorithm, and so differ only in options.
struct Contest {
    std::vector<Case> written;   ///< Unresolved.
    std::vector<Case> resolved;  ///< The same cases. Those that cannot run are left out, unless none can.

    bool is_open() const { return resolved.size() > 1 && resolved.front().measure == Measure::kTime; }
    /// Resolved, with the options that the candidates differ in at their defaults.
    Case usual() const;
    /// Such as "window=4 split=120": a candidate's values for those options.
    std::string setting_of(std::size_t candidate) const;
};

/// In the order written. `filter` is a selector.
std::vector<Contest> find_contests(const Experiment& experiment, const Selector& filter);

/// The text of an experiment file with just these unresolved cases, to be stored in `folder`.
std::string experiment_text(const Experiment& experiment, std::span<const Case> cases,
                            const std::filesystem::path& folder);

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
RaceResult race(Runner& runner, Word seed, const Method& method, std::span<const Case> candidates,
                const Case& usual, const std::function<void(double)>& progress);

}  // namespace ecbench
