#include "cli/measure/burst.hpp"

#include <cmath>

#include "cli/measure/core_costs.hpp"
#include "cli/system/sandbox.hpp"
#include "threads/cores.hpp"

namespace ecbench {

BurstPlan::BurstPlan(const Method& method, double call_ns)
    : inputs_(method.inputs),
      burst_ns_(1e6 * method.burst),
      stretches_(static_cast<int>(
          std::ceil(inputs_ / std::clamp(std::ceil(burst_ns_ / call_ns), 1.0, 1.0 * inputs_)))) {}

int BurstPlan::first_input(int stretch) const {
    return static_cast<int>(std::int64_t{inputs_} * stretch / stretches_);
}

double BurstPlan::warm_up_ns(int stretch, double call_ns) const {
    // Cold caches and sleeping threads are nothing to so long a call.
    constexpr double kSelfWarmingNs = 20e6;
    return stretch > 0 && call_ns > kSelfWarmingNs ? 0 : burst_ns_ / 2;
}

int probed_threads(const Case& spec) {
    return spec.algorithm->on_device || spec.threads() > cores().physical ? 0 : spec.threads();
}

double time_call(Trial& trial, int step, int input) {
    const Sandbox::Step own(step);
    trial.load(input);
    return std::max(1.0, time_ns([&] { trial.run(); }));
}

Burst BurstTimer::take(Trial& trial, const Order& order, const std::function<void(int)>& check) {
    Burst burst;
    burst.times_ns.reserve(order.end_input - order.first_input);
    // One core alone is always read: it shows how a free core reads, even if two never are.
    if (order.probed_threads > 0) burst.readings.push_back(probe_.read(1));
    if (order.probed_threads > 1) burst.readings.push_back(probe_.read(order.probed_threads));
    const double waited = probe_.waited_ns();
    const std::int64_t start = now_ns();
    const auto elapsed = [&] { return static_cast<double>(now_ns() - start); };
    for (bool warm = order.warm_up_ns <= 0; !warm; warm = elapsed() >= order.warm_up_ns)
        time_call(trial, order.step, trial.next_warm_up());
    const double rescued = trial.rescues().value_or(0);
    for (int input = order.first_input; input < order.end_input; ++input) {
        burst.times_ns.push_back(time_call(trial, order.step, input));
        check(input);
    }
    if (order.reads_clock) burst.gigahertz = meter_.gigahertz();
    burst.rescues = std::max(0.0, trial.rescues().value_or(0) - rescued);
    const bool crowded = is_crowded_out(probe_.waited_ns() - waited, elapsed());
    {
        const Sandbox::Step own(order.step);
        trial.rest();
    }
    if (order.probed_threads > 0)
        burst.readings.emplace_back(probe_.read(order.probed_threads)).crowded |= crowded;
    if (order.reads_clock) burst.pace_ns = pace_ns();
    return burst;
}

}  // namespace ecbench
