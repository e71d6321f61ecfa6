// What it costs here to multiply, to involve a second core, or to do fixed work. Medians in nanoseconds.
#pragma once

#include "algos/base/counts.hpp"
#include "cli/record/details.hpp"
#include "threads/clock.hpp"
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

/// 96 additions in each loop, the same instructions in every build. Unlike a dependent chain, they slow down
/// when another thread shares the core.
void independent_additions(int loops);
/// The time now of some microseconds of those.
double pace_ns();

/// A record's `floor`, for that many instructions shared among that many cores. This processor must have the
/// instruction.
Floor floor_of(MultiplyInstruction instruction, double instructions, int cores);

}  // namespace ecbench
