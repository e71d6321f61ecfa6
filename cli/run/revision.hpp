// What becomes of a folder's records when their experiment has been edited.
#pragma once

#include "cli/experiment/plan.hpp"
#include "cli/store/standing.hpp"

namespace ecbench {

/// Where a case of the plan has no record, and one that the experiment no longer has differs only in its
/// label, that record becomes the case's. Returns those that were changed, as they were.
std::vector<Record> relabel(std::vector<Record>& stored, const Plan& plan, const Experiment& experiment);

/// Notes which cases the plan asks for, and drops the records of those that the file no longer has.
void revise(Standing& standing, std::span<const Record> stored, const Plan& plan,
            const Experiment& experiment);

}  // namespace ecbench
