// Takes this machine's figures within a time budget, or compiles their kernels beforehand.
#include <iostream>

#include "cli/commands/execute.hpp"
#include "cli/measure/estimate.hpp"
#include "cli/survey/survey.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "threads/clock.hpp"

namespace ecbench {
namespace {

int precompile(const Arguments& arguments) {
    const std::vector<int> architectures = read_architectures("--precompile", arguments.precompile);
    if (architectures.size() != 1) throw UsageError("--precompile takes one architecture");
    const std::size_t count = precompile_survey(architectures.front(), arguments.output);
    std::cout << fmt::format("{} for sm_{} in {}\n", counted(count, "kernel"), architectures.front(),
                             printable(arguments.output));
    return kSuccess;
}

int list_stages(std::span<const Stage> stages, double minutes) {
    for (const Stage& stage : stages) {
        std::string line = "skipped: " + stage.skip_reason;
        if (stage.skip_reason.empty()) {
            const Plan plan(stage.experiment, {}, "");
            const std::size_t kernels = kernel_cases_of(plan).size();
            line =
                fmt::format("{}, {}", counted(plan.size(), "case"),
                            kernels > 0 ? counted(kernels, "kernel")
                                        : "about " + duration_text(estimate_seconds(
                                                         plan.groups(), stage.experiment, Probing::kCoarse)));
        }
        std::cout << stage.name.path().string() << ": " << line << "\n";
    }
    std::cout << "In this order, for at most " << duration_text(60 * minutes) << ".\n";
    return kSuccess;
}

}  // namespace

int survey_command(const Arguments& arguments) {
    const std::int64_t start = now_ns();
    if (!arguments.precompile.empty()) return precompile(arguments);
    constexpr double kMostMinutes = 1e6;
    const double minutes = parse_number({"--minutes"}, arguments.minutes);
    if (minutes <= 0 || minutes > kMostMinutes)
        Location{"--minutes"}.fail("it must be above 0, and at most {:.0f}", kMostMinutes);
    Runner runner;
    const std::vector<Stage> stages = survey_stages(arguments.device, arguments.quick);
    if (arguments.dry_run) return list_stages(stages, minutes);
    if (arguments.only_check && !stages.front().skip_reason.empty())
        throw Unavailable("no kernel can be checked: {}", stages.front().skip_reason);

    const std::filesystem::path folder = arguments.output.empty() ? "results/survey" : arguments.output;
    Survey survey(stages, runner, folder, arguments.fresh);
    // The rest is for stopping the worker and writing the tables.
    const double seconds = std::max(60 * minutes - 2, 0.8 * 60 * minutes);
    const bool finished = survey.take(start + static_cast<std::int64_t>(1e9 * seconds), arguments.only_check);
    const bool right = survey.conclude(arguments.only_check);
    note(fmt::format("{}See {}.", finished ? "" : "The time is up; the same command goes on from here. ",
                     (folder / "survey.md").string()));
    return right && (finished || !arguments.only_check) ? kSuccess : kWrongOrFailed;
}

}  // namespace ecbench
