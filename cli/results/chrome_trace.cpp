#include "cli/results/chrome_trace.hpp"

#include "cli/results/rows.hpp"
#include "cli/text/format.hpp"

namespace ecbench {

Json chrome_trace(std::span<const Json> records) {
    Json events = Json::array();
    int process = 0;
    for (const Json& record : records) {
        if (!record.contains("trace")) continue;
        ++process;
        // Thread ids are unique across processes, as on a real system.
        const auto thread_id = [&](int thread) { return 100 * process + thread; };
        const auto name = [&](const char* kind, int thread, const std::string& text) {
            events.push_back({{"ph", "M"},
                              {"name", kind},
                              {"pid", process},
                              {"tid", thread_id(thread)},
                              {"args", {{"name", text}}}});
        };
        name("process_name", 0,
             concat(plain_text(field(record, "/case/curve")), " ", plain_text(field(record, "/name"))));
        int thread = 0;
        for (const Json& member : record.at("threads")) name("thread_name", thread++, member.at("role"));
        for (const Json& event : record.at("trace")) {
            const double start_ns = event.at("start_ns");
            const double end_ns = event.at("end_ns");
            events.push_back({{"ph", "X"},
                              {"name", event.at("activity")},
                              {"pid", process},
                              {"tid", thread_id(event.at("thread"))},
                              {"ts", start_ns / 1000},
                              {"dur", (end_ns - start_ns) / 1000}});
        }
    }
    return events.empty() ? Json() : Json{{"displayTimeUnit", "ns"}, {"traceEvents", events}};
}

}  // namespace ecbench
