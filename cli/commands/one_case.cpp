#include "cli/commands/one_case.hpp"

#include "cli/sandbox.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {

Case only_case(std::string_view command, const Experiment& experiment, const Registry& registry) {
    const Axis::Value& name = experiment.sweeps.front().axes.front().values.front();
    const Algorithm& algorithm = registry.find(name.where, name.text);
    if (find_axis(experiment.overrides, "curve") == nullptr && !algorithm.works_on_moduli())
        throw UsageError(algorithm.name, " works on a curve; name one with --curve, such as --curve B-233");
    const std::vector<Case> all = experiment.unresolved_cases(registry);
    const Case& spec = all.front();
    if (is_part(spec.operation) || spec.operation == Operation::kModMulChain ||
        spec.measure != Measure::kTime) {
        throw UsageError(
            command,
            " takes scalar-mul, mod-exp and mod-mul; to time or count their parts, use bench or run");
    }
    if (all.size() != 1)
        throw UsageError(command, " takes one algorithm, one curve and one value for each option");
    return spec;
}

int guarded(const Case& spec, double time_limit, const std::function<int()>& command) {
    if (!spec.algorithm->is_plugin()) return command();
    try {
        return Sandbox::once(time_limit, command, false);
    } catch (const Sandbox::Death& death) {
        throw std::runtime_error(concat(spec.algorithm->name, " failed: ", death.what()));
    }
}

void require_runnable_as_given(const Case& spec) {
    spec.require_runnable();
    for (const std::string_view option : spec.ignored_options())
        warn(concat(option, " has no effect with these settings"));
}

}  // namespace ecbench
