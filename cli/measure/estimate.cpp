#include "cli/measure/estimate.hpp"

#include <map>

#include "cli/measure/rounds.hpp"
#include "gpu/devices.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// A guess: a kernel takes seconds to compile, and several cases often share one.
constexpr double kKernelCaseNs = 1.5e9;

struct Cost {
    double operation_ns = 0;  ///< For one of a batch.
    double call_ns = 0;       ///< For a batch of one, which leaves any other lanes idle.
    double reference_ns = 0;
};

/// Cases that differ only in integer options, in batch or in workers take about as long per operation.
std::string kind_of(const Case& spec, Probing probing) {
    std::string kind = concat(spec.workload(), ",", spec.algorithm->name, ",", static_cast<int>(spec.measure),
                              spec.batch == 1 ? ",one" : ",many");
    if (probing == Probing::kCoarse) return kind;
    for (const Settings::Entry& entry : spec.settings.entries()) {
        if (!entry.option->choices.empty()) kind += concat(",", entry.value.value_or(-1));
    }
    return kind;
}

Cost probe(Case spec, Workload& workload, int tries) {
    const bool serial = spec.batch == 1;
    spec.workers = 1;
    std::unique_ptr<Trial> trial;
    const auto time_batch = [&](int batch) {
        spec.batch = batch;
        trial = workload.prepare(spec);
        trial->load(0);
        return least_time_ns(tries, [&] { trial->run(); });
    };
    try {
        const double call_ns = time_batch(1);
        trial->load(0);
        trial->run();
        const double reference_ns = time_ns([&] { trial->check(); });
        // A batch that fills the lanes, or a GPU.
        const bool gpu = spec.algorithm->on_device && device_of(spec.settings).info().gpu;
        const int full = gpu ? 16384 : 8;
        return {serial ? call_ns : time_batch(full) / full, call_ns, reference_ns};
    } catch (const std::exception&) {
        return {};  // The run would record the cause and spend no more on this case.
    }
}

}  // namespace

double estimate_seconds(const std::vector<CaseGroup>& groups, const Experiment& experiment, Probing probing) {
    const ScopedPin pin;
    const Method& method = experiment.method;
    WorkloadCache samples(experiment.seed, {.inputs = 1});
    WorkloadCache real(experiment.seed, method);
    std::map<std::string, Cost> costs;
    std::map<std::string, std::pair<double, double>>
        references;  // For each workload: answers, and time of one.
    double ns = 0;
    for (const CaseGroup& group : groups) {
        for (const PlannedCase* planned : group) {
            const Case& spec = planned->spec;
            if (!spec.skip_reason.empty()) continue;
            if (probing == Probing::kCoarse && spec.algorithm->on_device) {
                ns += kKernelCaseNs;
                continue;
            }
            const auto [cost, is_new] = costs.try_emplace(kind_of(spec, probing));
            if (is_new) cost->second = probe(spec, samples.of(spec), probing == Probing::kCoarse ? 1 : 3);
            auto& [answers, answer_ns] = references[spec.workload()];
            answers = std::max(answers, static_cast<double>(real.of(spec).distinct_inputs(spec)));
            answer_ns = std::max(answer_ns, cost->second.reference_ns);

            const double call_ns =
                std::max(cost->second.call_ns,
                         cost->second.operation_ns * spec.batch / std::min(spec.workers, cores().physical));
            const int rounds = spec.measure == Measure::kTime ? method.repeats : 0;
            ns += call_ns * method.inputs * (rounds + 1) + rounds * std::max(call_ns, Rounds::kWarmUpNs);
        }
    }
    for (const auto& [name, reference] : references) ns += reference.first * reference.second;
    return ns * 1e-9;
}

}  // namespace ecbench
