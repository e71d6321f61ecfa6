// A timing test of a fixed secret against random ones.
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "algos/processor.hpp"
#include "algos/random.hpp"
#include "cli/commands/execute.hpp"
#include "cli/commands/one_case.hpp"
#include "cli/leak/subject.hpp"
#include "cli/leak/welch.hpp"
#include "cli/measure/statistics.hpp"
#include "cli/python.hpp"
#include "cli/sandbox.hpp"
#include "cli/text/names.hpp"
#include "cli/text/terminal.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

constexpr std::array<const char*, 2> kClassNames{"fixed", "random"};

Case leak_case(Experiment& experiment, const RunArguments& run, const Registry& registry) {
    for (const std::string& assignment : run.sets) {
        const auto key = split_assignment({"--set"}, assignment).first;
        if (same_name(key, "inputs") || same_name(key, "repeats") || same_name(key, "shared"))
            throw UsageError("--set: leak draws its own inputs, so ", key, " does not apply; see --samples");
    }
    apply_flags(experiment, run, registry);
    experiment.defaults = {make_axis({"--bits"}, "bits", std::to_string(Case::kUsualBits), registry)};
    Case spec = only_case("leak", experiment, registry);
    spec.resolve();
    require_runnable_as_given(spec);
    return spec;
}

/// Without a count it takes about five seconds, but at least 400 calls and at most 100,000.
ClassTimes sample_times(Case& spec, Word seed, int wanted) {
    const Sandbox::Step step(0);
    const ScopedPin pin;
    const std::unique_ptr<Subject> subject = Subject::of(spec, seed);
    Random random(seed, "classes");
    std::vector<bool> fixed(std::clamp(4096 / spec.batch, 2, 50));
    ClassTimes times;
    Progress progress;
    const std::int64_t start = now_ns();
    // The first block warms up, and has both classes checked.
    for (int done = -static_cast<int>(fixed.size());;) {
        for (std::size_t i = 0; i < fixed.size(); ++i)
            fixed[i] = done < 0 ? i % 2 == 0 : random.next() % 2 == 0;
        subject->draw(fixed);
        for (std::size_t i = 0; i < fixed.size(); ++i, ++done) {
            if (wanted > 0 && done == wanted) return times;
            const double time = subject->time_call(i);
            if (done >= 0) times.at(fixed[i] ? 0 : 1).push_back(time);
            if (done < 0 && i < 2) subject->check(i);
        }
        const double seconds = static_cast<double>(now_ns() - start) / 1e9;
        const double fraction =
            wanted > 0 ? 1.0 * done / wanted : std::max(done / 1e5, std::min(done / 400.0, seconds / 5));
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

void print_verdict(const Json& result) {
    std::cout << result["name"].get<std::string>() << " on " << result["workload"].get<std::string>() << "\n";
    for (const char* name : kClassNames) {
        std::cout << name << ": " << result[name]["samples"] << " calls, median "
                  << significant(result[name]["median_ns"].get<double>() / 1000, 4) << " µs\n";
    }
    std::cout << "t: " << significant(result["t"].get<double>(), 3) << "\nleaks: " << result["leaks"]
              << (result["leaks"] == true ? ", since |t| is above "
                                          : "; no difference was found, which takes |t| above ")
              << kLeakThreshold << "\n";
}

int test_for_leak(Case& spec, Word seed, const LeakArguments& arguments,
                  const std::optional<Python>& python) {
    const ClassTimes times = sample_times(spec, seed, arguments.samples);
    const double t = cropped_welch_t(times);
    Json result{{"name", spec.name()},
                {"workload", spec.workload()},
                {"case", spec.to_json()},
                {"seed", seed},
                {"t", t},
                {"leaks", std::abs(t) > kLeakThreshold},
                {"threshold", kLeakThreshold}};
    for (std::size_t i = 0; i < times.size(); ++i)
        result[kClassNames.at(i)] = {{"samples", times.at(i).size()}, {"median_ns", median(times.at(i))}};
    result["histogram"] = histogram_json(times);
    if (arguments.json)
        std::cout << json_text(result) << "\n";
    else
        print_verdict(result);
    std::cout.flush();
    return python ? python->run("leak", {json_text(result), arguments.plot}) : kSuccess;
}

}  // namespace

int leak_command(const CaseArguments& cases, const RunArguments& run, const LeakArguments& arguments,
                 const Registry& registry) {
    Experiment experiment = experiment_from(cases, registry);
    Case spec = leak_case(experiment, run, registry);
    if (emulated()) throw Unavailable("under an emulator, times say nothing of a processor");
    const std::string& plot = arguments.plot;
    if (!plot.empty() && !plot.ends_with(".png") && !plot.ends_with(".pdf") && !plot.ends_with(".svg"))
        throw UsageError("--plot: the file's name must end in .png, .pdf or .svg");
    const std::optional<Python> python = plot.empty() ? std::nullopt : std::optional(Python());

    return guarded(spec, experiment.method.time_limit,
                   [&] { return test_for_leak(spec, experiment.seed, arguments, python); });
}

}  // namespace ecbench
