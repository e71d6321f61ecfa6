#include "cli/run/recorder.hpp"

#include <unistd.h>

#include <ctime>

#include <cmath>
#include "cli/experiment/curves.hpp"
#include "cli/measure/machine.hpp"
#include "cli/text/format.hpp"
#include "gpu/devices.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// A median less certain than this is `unstable`.
constexpr double kStableUncertainty = 0.05;

void add_timings(Record& record, const Outcome& outcome, std::string_view cycle_source) {
    const Summary summary = summarize(outcome.samples);
    const double operations = outcome.operations_per_call;
    const Estimate each = summary.median / operations;
    record.ns_per_op = {each.value, summary.min / operations, summary.mean_of_minima / operations,
                        summary.p99 / operations, each.ci95};
    record.latency_ns = summary.median.value;
    record.ops_per_second = 1e9 / each.value;

    Samples cycles = outcome.samples;
    for (std::size_t round = 0; round < cycles.size(); ++round) {
        for (double& sample : cycles[round]) sample *= outcome.gigahertz[round] / operations;
    }
    const Estimate in_cycles = summarize(cycles).median;
    record.cycles_per_op = {in_cycles.value, in_cycles.ci95, std::string(cycle_source),
                            median(outcome.gigahertz)};

    const auto whole = [](std::vector<double> times) {
        for (double& ns : times) ns = std::trunc(ns);
        return times;
    };
    record.pace_ns = whole(outcome.pace_ns);
    for (const std::vector<double>& round : outcome.samples) record.samples_ns.push_back(whole(round));
}

bool had_no_calm(const Outcome& outcome) {
    return outcome.calm && outcome.calm->disturbed > Calm::kMostDisturbed * outcome.calm->stretches;
}

Speedup speedup_over(const Outcome& outcome, const Outcome& baseline, const std::string& id) {
    const Estimate speedup = outcome.speedup_over(baseline);
    return {id,
            baseline.spec.name(),
            summarize(baseline.samples).median.value / baseline.operations_per_call,
            speedup.value,
            speedup.ci95,
            had_no_calm(outcome) || had_no_calm(baseline)};
}

}  // namespace

std::vector<std::string> standing_warnings(const Case& spec, const MachineFacts& machine) {
    std::vector<std::string> names;
    if (spec.threads() > machine.cores) names.emplace_back("oversubscribed");
    if (machine.cpu_quota && *machine.cpu_quota < spec.threads()) names.emplace_back("cpu-quota");
    const std::optional<Peer>& peer = spec.algorithm->peer;
    if (peer && peer->runs_generic_code(spec.task())) names.emplace_back("generic-peer");
    if (peer && peer->checks_subgroup && spec.operation == Operation::kScalarMul)
        names.emplace_back("subgroup-check");
#if !defined(__OPTIMIZE__) || defined(ECBENCH_CHECKED)
    names.emplace_back("debug-build");
#endif
    return names;
}

Recorder::Recorder(const Experiment& experiment)
    : experiment_(experiment),
      cycle_source_(CycleMeter().source()),
      here_{.machine = Machine::read(), .build = this_build(), .pairing = "bursts"} {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    here_.host = name.data();
}

void Recorder::add_device_of(const Case& spec) {
    if (!spec.algorithm->on_device || !spec.skip_reason.empty()) return;
    const DeviceInfo& device = device_of(spec.settings).info();
    append_once(here_.devices, DeviceIdentity{device.id(), device.name, device.driver, device.compiler});
}

Provenance Recorder::provenance(const Case& spec) const {
    Provenance all = here_;
    if (const std::optional<Plugin>& plugin = spec.algorithm->plugin)
        all.plugin = {std::string(plugin->file),     hex_id(plugin->file_hash),
                      std::string(plugin->compiler), std::string(plugin->flags),
                      std::string(plugin->device),   plugin->borrows_arithmetic && spec.curve != nullptr};
    if (const std::optional<Peer>& peer = spec.algorithm->peer; peer && peer->library) {
        if (!libraries_.contains(spec.algorithm)) {
            const auto [version, build] = peer->library();
            libraries_[spec.algorithm] = {version, build, std::string(peer->file),
                                          peer->file.empty() ? "" : hex_id(peer->file_hash)};
        }
        all.library = libraries_[spec.algorithm];
    }
    // A peer's modules are not timed.
    if (const std::vector<Module> modules = spec.modules(); !modules.empty() && !all.library) {
        std::string& compiler = compilers_[{modules.front().source, modules.front().set}];
        if (compiler.empty()) compiler = modules.front().compiler();
        all.module_compiler = compiler;
    }
    if (spec.curve != nullptr && !is_papers_curve(*spec.curve))
        all.curve_parameters = parameters_of(*spec.curve);
    return all;
}

void Recorder::start_group() {
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    std::array<char, 32> text{};
    started_.assign(text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &utc)));
    group_ = hex_id(stable_hash(fmt::format("{}{}", started_, now_ns())));
}

std::vector<std::string> Recorder::warnings(const Outcome& outcome) const {
    std::vector<std::string> names = outcome.warnings;
    for (const std::string_view option : outcome.spec.ignored_options())
        names.push_back(fmt::format("{}-ignored", option));
    if (!outcome.timed()) return names;
    append(names, standing_warnings(outcome.spec, here_.machine));
    if (had_no_calm(outcome)) names.emplace_back("no-calm");
    if (had_no_calm(outcome) && outcome.spec.threads() > 1) names.emplace_back("shared-core");
    if (const auto rounds = std::ssize(outcome.samples);
        rounds < kLeastRounds || rounds * std::ssize(outcome.samples.front()) < kEnoughSamples)
        names.emplace_back("few-samples");

    if (summarize(outcome.samples).median.uncertainty() > kStableUncertainty) names.emplace_back("unstable");

    return names;
}

Record Recorder::record(const PlannedCase& planned, const Outcome& outcome, const Outcome* baseline,
                        const std::string& baseline_id) const {
    const Case& spec = outcome.spec;
    Record record{outcome.status == Status::kOk ? outcome.details : Details{}, provenance(spec)};
    record.id = planned.id;
    record.experiment = experiment_.presentation.name;
    record.name = spec.name();
    record.shown.assign(spec.shown.begin(), spec.shown.end());
    record.keys = spec.keys();
    record.seed = experiment_.seed;
    record.method = experiment_.method.sampling();
    if (record.method.seconds) record.method.repeats = static_cast<int>(outcome.samples.size());
    record.status = outcome.status;
    if (!outcome.reason.empty()) record.reason = outcome.reason;
    record.unavailable = spec.unavailable;
    record.checked = outcome.checked;
    record.peer = spec.algorithm->peer.has_value();
    if (spec.skip_reason.empty())
        record.constant_time = spec.algorithm->is_constant_time(spec.operation, spec.settings);
    record.warnings = warnings(outcome);
    record.started = started_;
    record.group = group_;
    if (planned.baseline != nullptr) record.planned_baseline = planned.baseline->id;
    if (outcome.timed()) {
        add_timings(record, outcome, cycle_source_);
        if (!record.warns("unpinned"))
            record.processors =
                cores().processors_for(record.device ? record.device->host_threads : spec.threads());
        record.calm = outcome.calm;
        if (spec.threads() > 1) record.shared_core_rounds = outcome.disturbed_rounds;
        if (baseline != nullptr && baseline->timed())
            record.baseline = speedup_over(outcome, *baseline, baseline_id);
        const Estimate result = record.baseline ? Estimate{record.baseline->speedup, record.baseline->ci95}
                                                : summarize(outcome.samples).median;
        if (!experiment_.method.is_precise(result)) record.warnings.emplace_back("imprecise");
    }
    record.stored = Archive::write(record);
    return record;
}

}  // namespace ecbench
