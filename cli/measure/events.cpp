#include "cli/measure/events.hpp"

#include <linux/perf_event.h>

namespace ecbench {

EventMeter::EventMeter()
    : counters_{{{PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, EventCounter::kWithNewThreads},
                 {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, EventCounter::kWithNewThreads},
                 {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, EventCounter::kWithNewThreads}}} {}

Events EventMeter::per_operation(TimedCase& timed, int inputs) const {
    constexpr int kMostCalls = 32;
    std::array<std::vector<double>, 3> counts;
    timed.load(timed.next_warm_up());
    timed.run();
    for (int input = 0; input < std::min(inputs, kMostCalls); ++input) {
        timed.load(input);
        // Instructions are read last and then first, so that they hold the least of this reading.
        std::array<std::optional<EventCounter::State>, 3> before;
        for (std::size_t i = before.size(); i-- > 0;) before.at(i) = counters_.at(i).state();
        timed.run();
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (const std::optional<double> count = counters_.at(i).since(before.at(i)))
                counts.at(i).push_back(*count / timed.operations_per_call());
        }
        timed.check();
    }
    timed.rest();
    const auto middle = [](const std::vector<double>& all) {
        return all.empty() ? std::nullopt : std::optional(median(all));
    };
    return {middle(counts[0]), middle(counts[1]), middle(counts[2])};
}

}  // namespace ecbench
