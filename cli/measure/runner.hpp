// Has the rounds run in a Sandbox, and turns a crash or a hang into the failure of one case.
//
// All the cases of a group share one process, plugins too, so none is timed across a process boundary.
#pragma once

#include "cli/measure/schedule.hpp"
#include "cli/system/sandbox.hpp"

namespace ecbench {

/// Says so on standard error if the case was wrong or failed, and returns whether it was.
bool announce_if_bad(const Outcome& outcome);

class Runner {
public:
    /// Make it before anything looks for a GPU, such as reading an experiment.
    Runner();

    /// As time_group(). After a death, the group starts again without the case that caused it.
    /// A process in which a plugin ran is not used again.
    std::vector<Outcome> run(Word seed, const Method& method, std::span<const Case> cases,
                             const std::function<void(double)>& progress, const Baselines& baselines = {});

    /// As Checker::check(), on edge cases and a few random inputs. It runs in the process that measures,
    /// since a GPU may admit only one. It also throws Sandbox::Death.
    std::size_t check(const Case& spec, double time_limit, const std::function<void(double)>& progress);

    /// For how many more seconds the group under way may wait for calm. 0 if it is not waiting.
    double patience_left() const { return sandbox_.patience_left(); }

private:
    Sandbox sandbox_;
};

/// A runnable case for a Sandbox's worker: all that decides what is computed, and nothing of its name.
Json pack_case(const Case& spec);
Case unpack_case(const Json& packed);

/// Takes over the options that the worker has chosen by measuring.
void adopt_settings(Case& spec, const Json& packed);

}  // namespace ecbench
