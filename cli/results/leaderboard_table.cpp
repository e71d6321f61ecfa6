#include "cli/results/quantity.hpp"
#include "cli/results/tables.hpp"
#include "cli/text/format.hpp"

namespace ecbench {

Table leaderboard_table(const Records& records) {
    const auto place_of = [](const Json* record) {
        return std::pair(!doubts_of(*record).empty(), field(*record, "/ns_per_op/median").get<double>());
    };
    const TimeUnit unit = TimeUnit::for_records(records);
    CaseRows rows(records, {{"rank", true},
                            {concat("per operation (", unit.name, ")"), true},
                            {"95% CI", true},
                            {concat("per call (", unit.name, ")"), true},
                            {"times the first", true},
                            {"notes"}});
    for (auto first = records.begin(); first != records.end();) {
        const auto last = std::find_if(
            first, records.end(), [&](const Json* r) { return workload_of(*r) != workload_of(**first); });
        Records ranked(first, last);
        std::stable_sort(ranked.begin(), ranked.end(),
                         [&](const Json* a, const Json* b) { return place_of(a) < place_of(b); });
        for (std::size_t i = 0; i < ranked.size(); ++i) {
            const auto [doubtful, time] = place_of(ranked[i]);
            const std::string remarks = remarks_of(*ranked[i]);
            const bool peer = ranked[i]->value("peer", false);
            rows.add(*ranked[i], {doubtful ? "" : concat(i + 1), rounded(time, unit.ns),
                                  interval_text(field(*ranked[i], "/ns_per_op/ci95"), unit.ns),
                                  rounded(field(*ranked[i], "/latency_ns"), unit.ns),
                                  doubtful ? "" : rounded(time, place_of(ranked[0]).second),
                                  concat(peer ? "peer" : "", peer && !remarks.empty() ? ", " : "", remarks)});
        }
        first = last;
    }
    return rows.finish(
        {"Medians. A time that is unfit to quote has no rank, and neighbours whose intervals overlap may be "
         "in either order. "
         "Constant-time and variable-time code stand together; `ecbench list` tells them apart."});
}

}  // namespace ecbench
