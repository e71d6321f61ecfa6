// What `run` and `bench` do once they have an experiment.
#pragma once

#include "cli/commands/commands.hpp"
#include "cli/experiment/experiment.hpp"
#include "cli/measure/timekeeper.hpp"

namespace ecbench {

/// Checks, times, stores and prints. Without `arguments.output` nothing is stored. With `must_run`, it is an
/// error if every case is skipped because of this machine.
int execute(Experiment& experiment, const RunArguments& arguments, bool must_run, Timekeeper& timekeeper,
            const Registry& registry);

/// Applies --set and --time-limit.
void apply_flags(Experiment& experiment, const RunArguments& arguments, const Registry& registry);

/// The experiment's name, if it can be that of a file or a folder.
const std::string& name_for_files(const std::string& file, const Experiment& experiment);

/// The experiment that the command line describes. Its curves may be missing.
Experiment experiment_from(const CaseArguments& cases, const Registry& registry);

}  // namespace ecbench
