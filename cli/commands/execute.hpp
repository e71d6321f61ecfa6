// What `run` and `bench` do once they have an experiment.
#pragma once

#include "cli/commands/commands.hpp"
#include "cli/experiment/experiment.hpp"

namespace ecbench {

/// Checks, times, stores and prints. Without `arguments.output` nothing is stored. With `must_run`, it is an
/// error if every case is skipped because of this machine.
int execute(Experiment& experiment, const RunArguments& arguments, bool must_run, const Registry& registry);

/// The experiment that the command line describes. Its curves may be missing.
Experiment experiment_from(const CaseArguments& cases, const Registry& registry);

}  // namespace ecbench
