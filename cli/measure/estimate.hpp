// How long a run would take.
#pragma once

#include "cli/experiment/plan.hpp"

namespace ecbench {

/// In seconds, from timing a few operations of each algorithm on each workload, and of the reference.
double estimate_seconds(const std::vector<CaseGroup>& groups, const Experiment& experiment);

}  // namespace ecbench
