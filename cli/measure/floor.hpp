// The time that an operation's multiply instructions take to issue, which no schedule of them can beat.
#pragma once

#include "algos/parts/part.hpp"
#include "cli/json.hpp"

namespace ecbench {

/// A record's `floor`, for that many instructions shared among that many cores. This processor must have the
/// instruction.
Json floor_json(MultiplyInstruction instruction, double instructions, int cores = 1);

}  // namespace ecbench
