// How long a run would take.
#pragma once

#include "cli/experiment/plan.hpp"

namespace ecbench {

enum class Probing {
    kEachKind,  ///< Every setting that chooses other code.
    kCoarse,    ///< Each algorithm once, and no kernel, since compiling them would take most of a short run.
};

/// In seconds, from timing a few operations of each algorithm on each workload, and of the reference.
double estimate_seconds(const std::vector<CaseGroup>& groups, const Experiment& experiment, Probing probing);

}  // namespace ecbench
