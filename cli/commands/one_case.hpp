// For the commands that take a single case.
#pragma once

#include "cli/experiment/experiment.hpp"

namespace ecbench {

/// The case of an experiment from the command line, unresolved. It is a whole operation.
Case only_case(std::string_view command, const Experiment& experiment, const Registry& registry);

/// Throws if the resolved case is skipped, and warns of options that have no effect.
void require_runnable_as_given(const Case& spec);

}  // namespace ecbench
