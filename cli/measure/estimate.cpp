#include "cli/measure/estimate.hpp"

#include <cmath>

#include "algos/engine/multiplier.hpp"
#include "cli/experiment/modules.hpp"
#include "cli/measure/burst.hpp"
#include "cli/system/sandbox.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "gpu/devices.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// A guess: a kernel takes seconds to compile, and several cases often share one.
constexpr double kKernelCaseNs = 1.5e9;

constexpr Method kOneInput{.inputs = 1};

struct Cost {
    double operation_ns = 0;  ///< For one of a batch.
    double call_ns = 0;       ///< For a batch of one, which leaves any other lanes idle.
    double reference_ns = 0;
};

/// Cases that differ only in integer options, in batch or in workers take about as long per operation.
std::string kind_of(const Case& spec, Probing probing) {
    std::string kind = fmt::format("{},{},{}{}", spec.workload(), spec.algorithm->name,
                                   static_cast<int>(spec.measure), spec.batch == 1 ? ",one" : ",many");
    if (probing == Probing::kCoarse) return kind;
    for (const Settings::Entry& entry : spec.settings.entries()) {
        if (!entry.option->choices.empty()) kind += fmt::format(",{}", entry.value.value_or(-1));
    }
    return kind;
}

Cost probe(Case spec, Workloads& workloads, int tries) {
    const bool serial = spec.batch == 1;
    spec.workers = 1;
    std::unique_ptr<TimedCase> timed;
    const auto time_batch = [&](int batch) {
        spec.batch = batch;
        timed = std::make_unique<TimedCase>(spec, workloads.of(spec), kOneInput);
        timed->load(0);
        return least_time_ns(tries, [&] { timed->run(); });
    };
    try {
        const double call_ns = time_batch(1);
        timed->load(0);
        timed->run();
        const double reference_ns = time_ns([&] { timed->check(); });
        // A batch that fills the lanes, or a GPU.
        const bool gpu = spec.algorithm->on_device && device_of(spec.settings).info().gpu;
        const int full = gpu ? 16384 : 8;
        return {serial ? call_ns : time_batch(full) / full, call_ns, reference_ns};
    } catch (const std::exception&) {
        return {};  // The run would record the cause and spend no more on this case.
    }
}

Cost guarded_probe(const Case& spec, Workloads& workloads, int tries) {
    constexpr double kProbeSeconds = 2;
    if (!spec.runs_users_code()) return probe(spec, workloads, tries);
    try {
        const Json cost = Sandbox::once(kProbeSeconds, [&] {
            const Sandbox::Step step(0);
            const auto [operation_ns, call_ns, reference_ns] = probe(spec, workloads, tries);
            return Json{operation_ns, call_ns, reference_ns};
        });
        return {cost.at(0), cost.at(1), cost.at(2)};
    } catch (const Sandbox::Death& death) {
        warn(fmt::format("{} is left out of the estimate: {}", spec.algorithm->name,
                         death.out_of_time ? "it is too slow to try" : death.what()));
        return {};
    }
}

/// Probes each kind of case once. A large sweep may have thousands of kinds, so there each algorithm is
/// probed at a few short sizes, and the rest is scaled.
class CostBook {
public:
    CostBook(Word seed, Probing probing, std::size_t cases)
        : samples_(seed, kOneInput),
          hurried_(cases > kManyCases),
          probing_(hurried_ ? Probing::kCoarse : probing) {}

    /// Whether a kernel is compiled, or its time only guessed.
    bool probes_kernels() const { return probing_ == Probing::kEachKind; }

    Cost of(Case spec) {
        double factor = 1;
        spec.inputs.file.reset();  // Random inputs of the same size take about as long.
        if (hurried_ && spec.curve == nullptr) {
            const int probed =
                std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(spec.bits))), Case::kUsualBits);
            factor = std::pow(1.0 * spec.bits / probed, spec.operation == Operation::kModExp ? 3 : 2);
            spec.bits = probed;
        }
        if (constexpr int kProbedTerms = 4096; spec.terms > kProbedTerms) {
            factor = spec.terms / std::log2(spec.terms) / (kProbedTerms / std::log2(kProbedTerms));
            spec.terms = kProbedTerms;
            // Such a window would be far too wide.
            if (const Option* window = find_option(*spec.algorithm, "window");
                window != nullptr && !spec.algorithm->is_plugin())
                spec.settings.set(*window, std::min(spec.settings.get(*window), 11));
        }
        const auto [entry, is_new] = costs_.try_emplace(kind_of(spec, probing_));
        Cost& cost = entry->second;
        if (is_new) cost = guarded_probe(spec, samples_, probing_ == Probing::kCoarse ? 1 : 3);
        return {cost.operation_ns * factor, cost.call_ns * factor,
                cost.reference_ns * (spec.terms > 0 ? 1 : factor)};
    }

private:
    static constexpr std::size_t kManyCases = 2000;

    Workloads samples_;
    bool hurried_;
    Probing probing_;
    std::map<std::string, Cost> costs_;
};

/// For cases with the times of their calls, on a calm machine. It warns of those that would pass the time
/// limit.
double group_ns(const std::vector<std::pair<const Case*, double>>& calls, const Method& method) {
    double sum_ns = 0;
    for (const auto& call : calls) sum_ns += call.second;
    const BurstPlan plan(method, sum_ns / static_cast<double>(calls.size()));
    double total = 0;
    for (const auto& call : calls) {
        const Case& spec = *call.first;
        const double call_ns = call.second;
        const double warm_up = call_ns * std::ceil(plan.warm_up_ns(call_ns) / call_ns);
        const double round = call_ns * method.inputs + warm_up * plan.stretches_per_round();
        const double rounds =
            method.is_open_ended()
                ? std::max(kLeastRounds * round, 1e9 * std::min(method.budget(), method.time_limit / 2))
                : method.repeats * round;
        const double ns = call_ns * method.inputs + (spec.measure == Measure::kTime ? rounds : 0);
        if (ns > 1e9 * method.time_limit)
            warn(fmt::format(
                "{} on {} would take about {}, and fail at the time limit of {} s; raise --time-limit",
                spec.name_with_sizes(), spec.workload(), duration_text(ns / 1e9), method.time_limit));
        total += std::min(ns, 1e9 * method.time_limit);
    }
    return total;
}

}  // namespace

double estimate_seconds(const std::vector<CaseGroup>& groups, const Experiment& experiment, Probing probing) {
    ModuleList(groups).compile();
    const ScopedPin pin;
    const Method& method = experiment.method;
    std::size_t cases = 0;
    for (const CaseGroup& group : groups) cases += group.size();
    CostBook costs(experiment.seed, probing, cases);
    std::map<std::string, std::pair<double, double>>
        references;  // For each workload: answers, and time of one.
    double ns = 0;
    for (const CaseGroup& group : groups) {
        std::vector<std::pair<const Case*, double>> calls;
        for (const PlannedCase* planned : group) {
            const Case& spec = planned->spec;
            if (!spec.skip_reason.empty()) continue;
            if (!costs.probes_kernels() && spec.algorithm->on_device) {
                ns += kKernelCaseNs;
                continue;
            }
            const Cost cost = costs.of(spec);
            auto& [answers, answer_ns] = references[spec.workload()];
            answers = std::max(answers, static_cast<double>(pool_size(method, spec.batch)));
            answer_ns = std::max(answer_ns, cost.reference_ns);
            calls.emplace_back(
                &spec, std::max({1.0, cost.call_ns,
                                 cost.operation_ns * spec.batch / std::min(spec.workers, cores().physical)}));
        }
        if (!calls.empty()) ns += group_ns(calls, method_for({calls.front().first, 1}, method));
    }
    for (const auto& [name, reference] : references) ns += reference.first * reference.second;
    return ns * 1e-9;
}

}  // namespace ecbench
