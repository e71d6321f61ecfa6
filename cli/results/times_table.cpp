#include <set>

#include "cli/measure/statistics.hpp"
#include "cli/results/tables.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

double median_of(const Json& record) {
    return record.at("ns_per_op").at("median");
}

/// As a record's `baseline`. Only cases that ran in the same rounds get an interval.
Json against_fastest(const Json& record, const Records& rivals) {
    const Json* fastest = nullptr;
    for (const Json* rival : rivals) {
        if (!rival->contains("ns_per_op") || workload_of(*rival) != workload_of(record)) continue;
        if (fastest == nullptr || median_of(*rival) < median_of(*fastest)) fastest = rival;
    }
    if (fastest == nullptr || !record.contains("ns_per_op")) return {};
    const double speedup = median_of(*fastest) / median_of(record);
    Json result{{"name", field(*fastest, "/name")}, {"speedup", speedup}};
    if (record.contains("samples_ns") && field(record, "/group") == field(*fastest, "/group")) {
        const Estimate calls = ratio_of_medians(fastest->at("samples_ns").get<Samples>(),
                                                record.at("samples_ns").get<Samples>());
        if (const auto interval = (calls / (calls.value / speedup)).ci95) result["ci95"] = *interval;
    }
    return result;
}

std::string remarks_with_prediction(const Json& record, const TimeUnit& unit) {
    std::string remarks = remarks_of(record);
    const std::string predicted = rounded(field(record, "/prediction/critical_path_ns"), unit.ns);
    if (predicted.empty() || remarks.find("oversubscribed") == std::string::npos) return remarks;
    return concat(remarks, "; predicted with a core per thread: ", predicted, " ", unit.name);
}

}  // namespace

Table times_table(const Records& records, const Records* rivals) {
    const TimeUnit unit = TimeUnit::for_records(records);
    std::vector<Json> ratios;
    std::set<std::string> baselines;
    std::set<std::string> sources;
    for (const Json* record : records) {
        const Json& ratio = ratios.emplace_back(rivals != nullptr ? against_fastest(*record, *rivals)
                                                                  : field(*record, "/baseline"));
        if (!ratio.is_null()) baselines.insert(plain_text(field(ratio, "/name")));
        if (record->contains("cycles_per_op"))
            sources.insert(plain_text(field(*record, "/cycles_per_op/source")));
    }

    CaseRows rows(records, {{concat("median (", unit.name, ")"), true},
                            {"95% CI", true},
                            {"mean of minima", true},
                            {"cycles", true},
                            {"floor", true},
                            {"speed-up", true},
                            {"95% CI", true},
                            {"against"},
                            {"notes"}});
    for (std::size_t i = 0; i < records.size(); ++i) {
        const Json& record = *records[i];
        const Json& ratio = ratios[i];
        rows.add(record,
                 {rounded(field(record, "/ns_per_op/median"), unit.ns),
                  interval_text(field(record, "/ns_per_op/ci95"), unit.ns),
                  rounded(field(record, "/ns_per_op/mean_of_minima"), unit.ns),
                  rounded(field(record, "/cycles_per_op/median")), rounded(field(record, "/floor/cycles")),
                  ratio.is_null() ? "" : rounded(field(ratio, "/speedup")) + "x",
                  interval_text(field(ratio, "/ci95"), 1),
                  baselines.size() > 1 ? plain_text(field(ratio, "/name")) : "",
                  remarks_with_prediction(record, unit)});
    }

    std::vector<std::string> notes;
    if (!sources.empty()) {
        notes.push_back(concat("Time per operation; cycles: ", join(sources, ", "),
                               baselines.size() == 1 ? concat("; speed-up against ", *baselines.begin()) : "",
                               "."));
    }
    return rows.finish(notes);
}

}  // namespace ecbench
