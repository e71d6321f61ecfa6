#include "cli/measure/thread_profile.hpp"

#include <nlohmann/json.hpp>

#include "cli/measure/core_costs.hpp"
#include "cli/measure/scalar_workload.hpp"
#include "cli/measure/statistics.hpp"

namespace ecbench {
namespace {

/// A trace of each problem, after passes that wake the team and fill the caches.
std::vector<Trace> trace_all(ParallelMultiplier& multiplier, const ProblemSet& sample, bool in_turn) {
    std::vector<Trace> traces;
    for (int pass = 0; pass < 4; ++pass) {
        traces.clear();
        for (std::size_t i = 0; i < sample.problems.size(); ++i) {
            AffinePoint result = kUnwritten;
            traces.push_back(multiplier.trace(sample.problems[i], result, in_turn));
            require_equal(sample.problems[i], result, sample.expected[i]);
        }
    }
    multiplier.rest();
    return traces;
}

/// The median over the traces of the time that a member spent waiting, or not waiting.
double median_time(const std::vector<Trace>& traces, std::size_t member, bool waiting) {
    std::vector<double> totals;
    for (const Trace& trace : traces) {
        double& total = totals.emplace_back();
        for (const Event& event : trace.members[member].events) {
            if (event.waiting() == waiting) total += static_cast<double>(event.end_ns - event.start_ns);
        }
    }
    return median(totals);
}

Json events_json(const Trace& trace) {
    Json events = Json::array();
    for (std::size_t member = 0; member < trace.members.size(); ++member) {
        for (const Event& e : trace.members[member].events) {
            events.push_back({{"thread", member},
                              {"activity", name_of(e.activity)},
                              {"start_ns", e.start_ns},
                              {"end_ns", e.end_ns}});
        }
    }
    return events;
}

Json predict(ParallelMultiplier& multiplier, const ProblemSet& sample) {
    static const std::optional<double> round_trip = round_trip_ns();
    static const SharingCosts measured{round_trip.value_or(0) / 2, wake_up_ns(), thread_creation_ns(),
                                       clock_reading_ns()};
    SharingCosts costs = measured;
    if (!multiplier.sleeps()) costs.wake_up = 0;
    if (!multiplier.spawns()) costs.launch = 0;
    const std::vector<Trace> traces = trace_all(multiplier, sample, true);
    std::vector<double> paths;
    paths.reserve(traces.size());
    for (const Trace& trace : traces) paths.push_back(critical_path_ns(trace, costs));
    Json work = Json::array();
    for (std::size_t i = 0; i < traces.front().members.size(); ++i)
        work.push_back(median_time(traces, i, false));
    return {{"note", "predicted for a core per thread, not measured"},
            {"critical_path_ns", median(paths)},
            {"work_ns", work},
            {"hand_off_ns", round_trip ? Json(costs.hand_off) : Json()},
            {"wake_up_ns", costs.wake_up},
            {"launch_ns", costs.launch}};
}

}  // namespace

void profile_threads(ParallelMultiplier& multiplier, const ProblemSet& sample, Json& record) {
    std::vector<Trace> traces = trace_all(multiplier, sample, false);
    Json& threads = record["threads"];
    for (std::size_t i = 0; i < traces.front().members.size(); ++i) {
        threads.push_back({{"role", traces.front().members[i].role},
                           {"busy_ns", median_time(traces, i, false)},
                           {"waiting_ns", median_time(traces, i, true)}});
    }
    std::sort(traces.begin(), traces.end(),
              [](const Trace& a, const Trace& b) { return a.duration_ns() < b.duration_ns(); });
    record["trace"] = events_json(traces[traces.size() / 2]);
    record["prediction"] = predict(multiplier, sample);
}

}  // namespace ecbench
