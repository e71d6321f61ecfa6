#include <fmt/ranges.h>
#include <set>

#include "cli/analysis/quantity.hpp"
#include "cli/experiment/peers.hpp"
#include "cli/report/rows.hpp"
#include "cli/store/store.hpp"

namespace ecbench {
namespace {

/// The fastest rival of each workload and, unless any will do, of each origin.
class FastestRivals {
public:
    explicit FastestRivals(const Rivals& rivals) : from_any_origin_(rivals.from_any_origin) {
        for (const Record* rival : rivals.records) {
            if (!rival->ns_per_op) continue;
            const Record*& fastest = fastest_[key_of(*rival)];
            if (fastest == nullptr || rival->ns_per_op->median < fastest->ns_per_op->median) fastest = rival;
            append_once(timed_[key_of(*rival)], rival->keys.algorithm);
        }
    }

    /// Null if it has none, or no time.
    const Record* of(const Record& record) { return record.ns_per_op ? fastest_[key_of(record)] : nullptr; }

    Speedup speedup(const Record& record, const Record& rival) {
        const std::string origin = from_any_origin_ ? rival.given_names() : "";
        Speedup speedup{.name = origin.empty() ? rival.name : fmt::format("{} on {}", rival.name, origin)};
        if (const std::optional<Estimate> ratio = rival.time_over(record))
            std::tie(speedup.speedup, speedup.ci95) = std::tie(ratio->value, ratio->ci95);
        if (&rival != &record) speedup.handicaps = handicaps_among(rival.warnings);
        if (rival.peer && !record.peer) speedup.absent_peers = absent_peers(record, timed_[key_of(record)]);
        return speedup;
    }

private:
    using Key = std::pair<std::size_t, std::string>;

    Key key_of(const Record& record) {
        return {from_any_origin_ ? 0 : origins_.number_of(record), record.workload()};
    }

    bool from_any_origin_;
    Origins origins_;
    std::map<Key, const Record*> fastest_;
    std::map<Key, std::vector<std::string>> timed_;
};

std::string remarks_with_prediction(const Record& record, const TimeUnit& unit) {
    if (!record.prediction || !record.warns("oversubscribed")) return record.remarks();
    return fmt::format("{}; predicted with a core per thread: {} {}", record.remarks(),
                       rounded(record.prediction->critical_path_ns, unit.ns), unit.name);
}

std::string units_note(const std::set<std::string>& cycle_sources, const std::set<std::string>& baselines) {
    return fmt::format("Time per operation; cycles: {}{}.", fmt::join(cycle_sources, ", "),
                       baselines.size() == 1 ? fmt::format("; speed-up against {}", *baselines.begin()) : "");
}

std::string after_comma(const std::string& list, std::string_view item) {
    return fmt::format("{}{}{}", list, list.empty() ? "" : ", ", item);
}

/// Says why a ratio is missing, or what limits it: in its row's remark, and in the notes beneath the table.
void explain(const Speedup& ratio, std::string& remark, std::vector<std::string>& notes) {
    if (!ratio.speedup) return append_once(notes, kNoCalmNote);
    for (const std::string& reservation : ratio.reservations()) {
        remark = after_comma(remark, reservation);
        append_once(notes, kReservationNote);
    }
}

}  // namespace

Table times_table(const Records& records, const TimeUnit& unit, const Rivals* rivals) {
    std::vector<std::optional<Speedup>> ratios;
    std::vector<std::string> remarks;
    std::vector<std::string> notes;
    FastestRivals fastest(rivals != nullptr ? *rivals : Rivals{});
    std::set<std::string> baselines;
    std::set<std::string> sources;
    for (const Record* record : records) {
        std::optional<Speedup>& ratio =
            ratios.emplace_back(rivals != nullptr ? std::nullopt : record->baseline);
        std::string& remark = remarks.emplace_back(remarks_with_prediction(*record, unit));
        if (const Record* rival = rivals != nullptr ? fastest.of(*record) : nullptr) {
            ratio = fastest.speedup(*record, *rival);
            if (rival->group != record->group) remark = after_comma(remark, kTimedApart);
        }
        if (ratio) {
            explain(*ratio, remark, notes);
            baselines.insert(ratio->name);
        }
        if (record->cycles_per_op) sources.insert(record->cycles_per_op->source);
    }

    const std::string time = unit.after("time");
    CaseRows rows(records, {{unit.after("median"), true, {time, "median"}},
                            {kIntervalHeading, true, {time, kIntervalHeading}},
                            {"mean of minima", true, {time, "mean of minima"}},
                            {"cycles", true, {"cycles", "median"}},
                            {"floor", true, {"cycles", "floor"}},
                            {"instructions", true},
                            {"speed-up", true, {"speed-up", "ratio"}},
                            {kIntervalHeading, true, {"speed-up", kIntervalHeading}},
                            {"against", false, {"speed-up", "against"}},
                            {kNotesHeading}});
    for (std::size_t i = 0; i < records.size(); ++i) {
        const Record& record = *records[i];
        const Times times = record.ns_per_op.value_or(Times{});
        const Speedup ratio = ratios[i].value_or(Speedup{});
        rows.add(
            record,
            {record.ns_per_op ? rounded(times.median, unit.ns) : "", interval_text(times.ci95, unit.ns),
             rounded(times.mean_of_minima, unit.ns), rounded(record.cycles_per_op.value_or(Cycles{}).median),
             record.floor ? rounded(record.floor->cycles) : "",
             rounded(record.events.value_or(Events{}).instructions), ratios[i] ? speedup_text(ratio) : "",
             interval_text(ratio.ci95, 1), baselines.size() > 1 ? ratio.name : "", remarks[i]});
    }

    if (!sources.empty()) notes.insert(notes.begin(), units_note(sources, baselines));
    return rows.finish(notes);
}

}  // namespace ecbench
