#include "threads/trace.hpp"

#include <array>

#include "threads/clock.hpp"

namespace ecbench {

std::string_view name_of(Activity activity) {
    constexpr std::array<std::string_view, 12> kNames{
        "recode",      "double",  "halve",     "add",    "double-and-add", "halve-and-add",
        "tau-and-add", "combine", "to-affine", "rescue", "wait",           "join"};
    return kNames.at(static_cast<std::size_t>(activity));
}

Probe::Probe(Trace* trace, int member) : trace_(trace), member_(member) {
    if (trace == nullptr) return;
    const std::vector<Event>& events = trace->members[member].events;
    last_ns_ = events.empty() ? now_ns() - trace->origin_ns : events.back().end_ns;
}

void Probe::record(Activity activity, int points, int producer) {
    const std::int64_t end = now_ns() - trace_->origin_ns;
    Trace::Member& member = trace_->members[member_];
    member.events.push_back({activity, last_ns_, end, points, producer});
    last_ns_ = end;
    if (trace_->observer) trace_->observer(member.role, activity);
}

double critical_path_ns(const Trace& in_turn, const SharingCosts& costs) {
    const auto& members = in_turn.members;
    const auto length = [&](const Event& e) {
        return std::max(0.0, static_cast<double>(e.end_ns - e.start_ns) - costs.mark);
    };
    std::vector<std::vector<double>> ends(members.size());
    double joined = 0;
    double after_join = 0;
    for (std::size_t member = 0; member < members.size(); ++member) {
        const auto& events = members[member].events;
        const double delay = member == 0 ? 0 : costs.hand_off + costs.launch / 2;
        const std::size_t created_before = member == 0 ? members.size() - 1 : member - 1;
        double time = delay + static_cast<double>(created_before) * costs.launch / 2;
        auto event = events.begin();
        for (; event != events.end() && event->activity != Activity::kJoin; ++event) {
            if (event->activity == Activity::kWait) {
                const auto& source = members[event->producer].events;
                const auto ready =
                    std::ranges::find_if(source, [&](const Event& e) { return e.points >= event->points; });
                const double arrival = ends[event->producer].at(ready - source.begin()) + costs.hand_off;
                if (arrival > time) time = arrival + costs.wake_up;
            } else {
                time += length(*event);
            }
            ends[member].push_back(time);
        }
        joined = std::max(joined, time + delay);
        for (; event != events.end(); ++event) after_join += event->waiting() ? 0 : length(*event);
    }
    return joined + after_join;
}

}  // namespace ecbench
