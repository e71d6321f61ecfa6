#include "cli/results/tables.hpp"
#include "cli/text/format.hpp"

namespace ecbench {

Table threads_table(const Records& records) {
    const TimeUnit unit = TimeUnit::for_records(records);
    const auto time = [&](const Json& parent, const char* path) {
        return rounded(field(parent, path), unit.ns);
    };
    CaseRows rows(records, {{"thread"},
                            {concat("busy (", unit.name, ")"), true},
                            {"waiting", true},
                            {"measured", true},
                            {"predicted", true},
                            {"rescues (%)", true},
                            {"notes"}});
    for (const Json* record : records) {
        rows.add(*record, {"all", "", "", time(*record, "/ns_per_op/median"),
                           time(*record, "/prediction/critical_path_ns"),
                           rounded(field(*record, "/rescue_rate"), 0.01, 2), remarks_of(*record)});
        for (const Json& thread : field(*record, "/threads")) {
            rows.add(*record, {plain_text(field(thread, "/role")), time(thread, "/busy_ns"),
                               time(thread, "/waiting_ns")});
        }
    }
    return rows.finish(
        {"Busy and waiting times are medians of traced calls, which run a little slower than timed ones.",
         "Predicted is a model of the time with a core for each thread, not a measurement."});
}

}  // namespace ecbench
