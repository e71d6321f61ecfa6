// For the commands that take a single case.
#pragma once

#include "cli/experiment/experiment.hpp"

namespace ecbench {

/// The case of an experiment from the command line, unresolved. It is a whole operation.
Case only_case(std::string_view command, const Experiment& experiment, const Registry& registry);

/// Returns what `command` does. With a plugin, that happens in a Sandbox, and a crash or a hang is an error.
int guarded(const Case& spec, double time_limit, const std::function<int()>& command);

/// Throws if the resolved case is skipped, and warns of options that have no effect.
void require_runnable_as_given(const Case& spec);

}  // namespace ecbench
