// The processor's own counts of instructions, branch misses and cache misses.
#pragma once

#include "cli/measure/cycles.hpp"
#include "cli/measure/timed_case.hpp"

namespace ecbench {

/// Counts for the calling thread, and for those that it starts from now on.
class EventMeter {
public:
    EventMeter();

    /// Empty if at least instructions can be counted.
    std::string why_unavailable() const { return counters_.front().why_unavailable(); }
    /// The medians over some calls, which are checked and not timed. The timed is left at rest.
    Events per_operation(TimedCase& timed, int inputs) const;

private:
    std::array<EventCounter, 3> counters_;
};

}  // namespace ecbench
