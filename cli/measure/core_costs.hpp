// What it costs, on this machine, to involve a second core. Medians in nanoseconds.
#pragma once

#include <optional>

#include "threads/team.hpp"

namespace ecbench {

/// A spinning message to the second core and its answer. None if there is only one processor.
std::optional<double> round_trip_ns();
/// Creating a thread and joining it.
double thread_creation_ns();
/// Waking a thread that sleeps on a condition variable, and getting its answer.
double wake_up_ns();
/// One reading of the clock.
double clock_reading_ns();

/// Some microseconds of independent operations. Unlike a dependent chain, they slow down when another thread
/// shares the core.
void fill_the_core();

/// Finds out whether two "cores" are one. A virtual machine's host may put them on the two hardware threads
/// of one core, for seconds at a time, and no topology file shows it.
class CoreSharing {
public:
    CoreSharing();

    /// Whether work on the second core slows the first just now. Takes a fraction of a millisecond.
    bool detect();

private:
    std::optional<Team> team_;
    double first_ns_ = 0;
};

}  // namespace ecbench
