// A timing test of a fixed secret against random ones.
#include <cmath>
#include <iostream>

#include <numeric>
#include "algos/isa/processor.hpp"
#include "cli/commands/execute.hpp"
#include "cli/operations/description.hpp"
#include "cli/system/program.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

constexpr std::array<const char*, 2> kClassNames{"fixed", "random"};

Case leak_case(Experiment& experiment, const Arguments& run) {
    for (const std::string& assignment : run.sets) {
        const auto key = split_assignment({"--set"}, assignment).first;
        const std::string_view name = method_key(key);
        if ((!name.empty() && name != "time_limit" && name != "measure") || same_name(key, "shared"))
            throw UsageError("--set: leak draws its own inputs, so {} does not apply; see --samples", key);
    }
    apply_flags(experiment, run);
    experiment.defaults = {make_axis({"--bits"}, "bits", std::to_string(Case::kUsualBits))};
    Case spec = only_case("leak", experiment);
    spec.resolve();
    require_runnable_as_given(spec);
    return spec;
}

/// What dudect asks for before it gives a verdict.
constexpr int kEnoughCalls = 10'000;

/// Without a count it takes five seconds or 100,000 calls. It goes on for enough of them, up to a minute.
double fraction_of_test(int calls, double seconds) {
    const double enough = std::max(1.0 * calls / kEnoughCalls, std::min(calls / 400.0, seconds / 60));
    return std::max(calls / 1e5, std::min(enough, seconds / 5));
}
ClassTimes sample_times(Case& spec, Word seed, int wanted) {
    const Sandbox::Step step(0);
    const ScopedPin pin;
    constexpr std::size_t kPublicInputs = 251;
    const std::unique_ptr<Problems> problems =
        description_of(spec.operation).problems({spec.task(), Sharing::kModulus, 1, spec.terms()});
    problems->draw(0, seed, kPublicInputs);
    Workers workers(*spec.algorithm, spec.task(), spec.settings, spec.workers);
    Random classes(seed, "classes");
    Random secrets(seed, "secrets");
    std::vector<std::size_t> inputs(spec.batch);
    std::vector<bool> fixed(std::clamp(4096 / spec.batch, 2, 50));
    ClassTimes times;
    Progress progress;
    const std::int64_t start = now_ns();
    // The first block warms up, and has both classes checked.
    for (int done = -static_cast<int>(fixed.size());;) {
        // A block's inputs are made first, so that nothing between two calls depends on their class.
        problems->truncate(kPublicInputs);
        for (std::size_t i = 0; i < fixed.size(); ++i) {
            fixed[i] = done < 0 ? i % 2 == 0 : classes.next() % 2 == 0;
            for (int j = 0; j < spec.batch; ++j)
                problems->add_with_secret(secrets.next() % kPublicInputs, fixed[i], secrets);
        }
        for (std::size_t i = 0; i < fixed.size(); ++i, ++done) {
            if (wanted > 0 && done == wanted) return times;
            std::iota(inputs.begin(), inputs.end(), kPublicInputs + i * inputs.size());
            problems->load(inputs);
            workers.set_up(*problems);
            const double time = time_ns([&] { workers.compute(*problems); });
            if (done >= 0) times.at(fixed[i] ? 0 : 1).push_back(time);
            if (done >= 0 || i >= 2) continue;
            workers.complete(*problems);
            problems->check(0);
        }
        const double seconds = static_cast<double>(now_ns() - start) / 1e9;
        const double fraction = wanted > 0 ? 1.0 * done / wanted : fraction_of_test(done, seconds);
        if (fraction >= 1) return times;
        progress.show(fraction, spec.name());
    }
}

/// Common bins from the fastest call to past the slower class's 95th percentile.
Json histogram_json(const ClassTimes& times) {
    constexpr int kBins = 80;
    const double low = std::min(quantile(times[0], 0), quantile(times[1], 0));
    const double width =
        (std::max(quantile(times[0], 0.95), quantile(times[1], 0.95)) - low + 1) * 1.05 / kBins;
    Json json{{"first_ns", low}, {"width_ns", width}};
    for (std::size_t i = 0; i < times.size(); ++i) {
        std::vector<int> counts(kBins);
        for (const double time : times.at(i)) {
            if (const double bin = (time - low) / width; bin < kBins) ++counts[static_cast<int>(bin)];
        }
        json[kClassNames.at(i)] = counts;
    }
    return json;
}

void print_verdict(const Case& spec, const ClassTimes& times, double t, bool decided) {
    std::cout << fmt::format("{} on {}\n", spec.name(), spec.workload());
    for (std::size_t i = 0; i < times.size(); ++i)
        std::cout << fmt::format("{}: {} calls, median {} µs\n", kClassNames.at(i), times.at(i).size(),
                                 significant(median(times.at(i)) / 1000, 4));
    const bool leaks = std::abs(t) > kLeakThreshold;
    const std::string verdict = !decided ? "undecided; the calls are too few"
                                : leaks  ? "true; a leak was detected"
                                         : "false; no leak detected";
    std::cout << fmt::format("t: {}\nleaks: {} (|t| = {}; the threshold is {})\n", significant(t), verdict,
                             significant(std::abs(t)), kLeakThreshold);
}

int report_leak(const Case& spec, Word seed, const ClassTimes& times, const Arguments& arguments,
                const std::optional<Python>& python) {
    const std::size_t calls = times[0].size() + times[1].size();
    const bool decided = calls >= kEnoughCalls;
    if (!decided)
        warn(fmt::format("{} calls are too few for a verdict; --samples {} gives one", calls, kEnoughCalls));
    const double t = cropped_welch_t(times);
    Json result{{"name", spec.name()},
                {"workload", spec.workload()},
                {"case", Archive::write(spec.keys())},
                {"seed", seed},
                {"t", t},
                {"leaks", std::abs(t) > kLeakThreshold},
                {"decided", decided},
                {"threshold", kLeakThreshold}};
    for (std::size_t i = 0; i < times.size(); ++i)
        result[kClassNames.at(i)] = {{"samples", times.at(i).size()}, {"median_ns", median(times.at(i))}};
    result["histogram"] = histogram_json(times);
    if (arguments.json)
        std::cout << json_text(result) << "\n";
    else
        print_verdict(spec, times, t, decided);
    std::cout.flush();
    return python ? python->run("leak", {json_text(result), arguments.plot}) : kSuccess;
}

}  // namespace

int leak_command(const Arguments& arguments) {
    Experiment experiment = experiment_from(arguments);
    Case spec = leak_case(experiment, arguments);
    if (emulated()) throw Unavailable("under an emulator, times say nothing of a processor");
    const std::string& plot = arguments.plot;
    if (!plot.empty() && !plot.ends_with(".png") && !plot.ends_with(".pdf") && !plot.ends_with(".svg"))
        throw UsageError("--plot: the file's name must end in .png, .pdf or .svg");
    const std::optional<Python> python = plot.empty() ? std::nullopt : std::optional(Python());

    const Json taken = guarded(spec, experiment.method.time_limit,
                               [&] { return Json(sample_times(spec, experiment.seed, arguments.samples)); });
    return report_leak(spec, experiment.seed, taken.get<ClassTimes>(), arguments, python);
}

}  // namespace ecbench
