#include "cli/results/record.hpp"

#include <unistd.h>

#include <ctime>

#include "algos/random.hpp"
#include "cli/curves.hpp"
#include "threads/clock.hpp"

namespace ecbench {
namespace {

/// A median less certain than this is `unstable`.
constexpr double kStableUncertainty = 0.05;

Json interval_json(const Estimate& estimate) {
    return estimate.ci95 ? Json(*estimate.ci95) : Json();
}

void add_timings(Json& record, const Outcome& outcome, std::string_view cycle_source) {
    const Summary summary = summarize(outcome.samples);
    const double operations = outcome.operations_per_call;
    const Estimate each = summary.median / operations;
    record["ns_per_op"] = {{"median", each.value},
                           {"min", summary.min / operations},
                           {"mean_of_minima", summary.mean_of_minima / operations},
                           {"p99", summary.p99 / operations},
                           {"ci95", interval_json(each)}};
    record["latency_ns"] = summary.median.value;
    record["ops_per_second"] = 1e9 / each.value;

    Samples cycles = outcome.samples;
    for (std::size_t round = 0; round < cycles.size(); ++round) {
        for (double& sample : cycles[round]) sample *= outcome.gigahertz[round] / operations;
    }
    const Summary in_cycles = summarize(cycles);
    record["cycles_per_op"] = {{"median", in_cycles.median.value},
                               {"ci95", interval_json(in_cycles.median)},
                               {"source", cycle_source},
                               {"gigahertz", median(outcome.gigahertz)}};
}

Json baseline_json(const Outcome& outcome, const Outcome& baseline, const std::string& id) {
    const double sizes = static_cast<double>(baseline.operations_per_call) / outcome.operations_per_call;
    const Estimate speedup = ratio_of_medians(baseline.samples, outcome.samples) / sizes;
    return {
        {"id", id},
        {"name", baseline.spec.name()},
        {"ns_per_op", speedup.value * summarize(outcome.samples).median.value / outcome.operations_per_call},
        {"speedup", speedup.value},
        {"ci95", interval_json(speedup)}};
}

Json samples_json(const Samples& samples) {
    Json rounds = Json::array();
    for (const auto& round : samples) rounds.push_back(std::vector<std::int64_t>(round.begin(), round.end()));
    return rounds;
}

}  // namespace

Recorder::Recorder(const Experiment& experiment)
    : experiment_(experiment),
      cycle_source_(CycleMeter().source()),
      machine_(Machine::read()),
      machine_json_(machine_.to_json()),
      build_(build_json()) {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    host_ = name.data();
}

Json Recorder::provenance(const Case& spec) const {
    Json json{{"host", host_}, {"machine", machine_json_}, {"build", build_}};
    if (const Algorithm& algorithm = *spec.algorithm; algorithm.is_plugin())
        json["plugin"] = {{"file", algorithm.plugin}, {"hash", hex_id(algorithm.plugin_hash)}};
    if (spec.curve != nullptr && !is_built_in(*spec.curve))
        json["curve_parameters"] = curve_json(*spec.curve);
    return json;
}

void Recorder::start_group() {
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    std::array<char, 32> text{};
    started_.assign(text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &utc)));
    group_ = hex_id(stable_hash(concat(started_, now_ns())));
}

Json Recorder::warnings(const Outcome& outcome) const {
    Json names = outcome.details.value("warnings", Json::array());
    for (const std::string_view option : outcome.spec.ignored_options())
        names.push_back(concat(option, "-ignored"));
    if (!outcome.timed()) return names;
    const int threads = outcome.spec.threads();
    if (threads > machine_.cores) names.push_back("oversubscribed");
    if (machine_.cpu_quota && *machine_.cpu_quota < threads) names.push_back("cpu-quota");
    if (4 * outcome.shared_core_rounds > std::ssize(outcome.samples)) names.push_back("shared-core");
    const Case& spec = outcome.spec;
    if (spec.curve != nullptr && spec.algorithm->is_generic_on(*spec.curve)) names.push_back("generic-code");
    if (summarize(outcome.samples).median.uncertainty() > kStableUncertainty) names.push_back("unstable");
#if !defined(__OPTIMIZE__) || defined(ECBENCH_CHECKED)
    names.push_back("debug-build");
#endif
    return names;
}

Json Recorder::record(const PlannedCase& planned, const Outcome& outcome, const Outcome* baseline) const {
    Json record{{"format", kRecordFormat},
                {"id", planned.id},
                {"experiment", experiment_.name},
                {"name", outcome.spec.name()},
                {"shown", outcome.spec.shown},
                {"case", outcome.spec.to_json()},
                {"seed", experiment_.seed},
                {"method", {{"inputs", experiment_.method.inputs}, {"repeats", experiment_.method.repeats}}},
                {"status", kStatusNames.at(static_cast<int>(outcome.status))},
                {"reason", outcome.reason.empty() ? Json() : Json(outcome.reason)},
                {"checked", outcome.checked},
                {"peer", outcome.spec.algorithm->peer},
                {"warnings", warnings(outcome)}};
    if (outcome.timed()) {
        add_timings(record, outcome, cycle_source_);
        if (outcome.spec.threads() > 1) record["shared_core_rounds"] = outcome.shared_core_rounds;
        if (baseline != nullptr && baseline->timed()) {
            record["baseline"] = baseline_json(outcome, *baseline, planned.baseline->id);
        }
    }
    for (const auto& [key, value] : outcome.details.items()) {
        if (outcome.status == Status::kOk && key != "warnings") record[key] = value;
    }
    record["started"] = started_;
    record["group"] = group_;
    if (planned.baseline != nullptr) record["planned_baseline"] = planned.baseline->id;
    record.update(provenance(outcome.spec));
    if (outcome.timed()) {
        record["pace_ns"] = std::vector<std::int64_t>(outcome.pace_ns.begin(), outcome.pace_ns.end());
        record["samples_ns"] = samples_json(outcome.samples);
    }
    return record;
}

std::string record_fault(const Json& record) {
    if (!record.is_object()) return "not a result record";
    const Json format = record.value("format", Json());
    if (!format.is_number_integer()) return "not a result record: it has no \"format\"";
    if (format != kRecordFormat) {
        return concat("the record has format ", json_text(format),
                      ", and this version of ecbench reads format ", kRecordFormat);
    }
    const auto holds = [&](const char* path, bool (Json::*kind)() const noexcept) {
        const Json::json_pointer pointer(path);
        return record.contains(pointer) && (record.at(pointer).*kind)();
    };
    for (const char* path : {"/id", "/status", "/case/algorithm"}) {
        if (!holds(path, &Json::is_string)) return concat("the record lacks the text ", path);
    }
    if (record.contains("ns_per_op") && !holds("/ns_per_op/median", &Json::is_number)) {
        return "the record lacks the number /ns_per_op/median";
    }
    return "";
}

}  // namespace ecbench
