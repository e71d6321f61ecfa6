// `run` and `bench`.
#include "cli/commands/execute.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {

int run_command(const Arguments& arguments) {
    Runner runner;
    Experiment experiment = Experiment::read(arguments.path, arguments.quick);
    Arguments with_folder = arguments;
    if (with_folder.output.empty())
        with_folder.output = "results/" + name_for_files(arguments.path, experiment);
    return execute(experiment, with_folder, false, runner);
}

int bench_command(const Arguments& arguments) {
    Runner runner;
    Experiment experiment = experiment_from(arguments);
    experiment.method = {.inputs = 40, .repeats = 12};
    if (arguments.quick) experiment.make_quick();
    const Location flag{"--baseline"};

    // The baseline is the one named, else the first peer, else the first algorithm.
    auto& names = experiment.sweeps.front().axes.front().values;
    const bool one_algorithm = names.size() == 1;
    add_usual_size(experiment);
    if (arguments.output.empty()) experiment.presentation.name = "";
    if (!arguments.against.empty()) {
        if (!same_name(arguments.against, "peers"))
            Location{"--against"}.fail("it takes only \"peers\"; --baseline names one algorithm");
        return execute(experiment, arguments, one_algorithm, runner);
    }
    const auto is_peer = [&](const Axis::Value& name) {
        return find_algorithm(name.where, name.text).peer.has_value();
    };
    const auto peer = std::ranges::find_if(names, is_peer);
    const std::string chosen =
        !arguments.baseline.empty() ? arguments.baseline : (peer != names.end() ? *peer : names.front()).text;
    const Algorithm* algorithm = &find_algorithm(flag, chosen);
    const auto is_chosen = [&](const Axis::Value& name) {
        return &find_algorithm(name.where, name.text) == algorithm;
    };
    if (std::ranges::none_of(names, is_chosen)) names.push_back({chosen, flag});
    experiment.one_baseline = names.size() == 1;
    experiment.baseline = make_selector({make_axis(flag, "algorithm", chosen)});
    return execute(experiment, arguments, one_algorithm, runner);
}

}  // namespace ecbench
