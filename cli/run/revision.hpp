// What becomes of a folder's records when their experiment has been edited.
#pragma once

#include "cli/experiment/plan.hpp"

namespace ecbench {

/// Where a case of the plan has no record, and one that the experiment no longer has differs only in its
/// label, that record becomes the case's. Returns those that were changed, as they were.
std::vector<Record> relabel(std::vector<Record>& stored, const Plan& plan, const Experiment& experiment);

/// The records of cases that the file no longer has. A run that varies the file shows nothing about that, and
/// leaves what was `known`.
std::vector<std::string> outdated_ids(std::span<const Record> stored, const Plan& plan,
                                      const Experiment& experiment, const std::vector<std::string>& known);

}  // namespace ecbench
