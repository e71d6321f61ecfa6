// Where each thread's time goes, from traced multiplications that are not among the timed ones.
#pragma once

#include "algos/reference/problems.hpp"
#include "cli/json.hpp"
#include "threads/parallel.hpp"

namespace ecbench {

/// Adds `threads`, `trace` and `prediction` to a record. Throws WrongResult.
void profile_threads(ParallelMultiplier& multiplier, const ProblemSet& sample, Json& record);

}  // namespace ecbench
