#include "cli/results/report.hpp"

#include <map>

#include "cli/experiment/selector.hpp"
#include "cli/results/tables.hpp"

namespace ecbench {
namespace {

template <class Predicate>
Records keep(Records records, Predicate wanted) {
    std::erase_if(records, [&](const Json* record) { return !wanted(*record); });
    return records;
}

Records matching(const Records& records, const Json& selector) {
    return keep(records, [&](const Json& record) { return selects(selector, record.at("case")); });
}

/// Rows of one workload stay together, however many runs added them.
Records in_order(std::span<const Json> records) {
    std::map<std::string, std::size_t> places;
    std::vector<Records> workloads;
    for (const Json& record : records) {
        const auto [place, is_new] = places.try_emplace(workload_of(record), workloads.size());
        (is_new ? workloads.emplace_back() : workloads[place->second]).push_back(&record);
    }
    Records all;
    for (const Records& workload : workloads) all.insert(all.end(), workload.begin(), workload.end());
    return all;
}

void add_table(std::vector<Table>& tables, const Records& all, const Json& spec, const Json& untitled) {
    const std::string kind = spec.value("kind", "times");
    const Records records = keep(matching(all, spec.value("where", Json::object())), [&](const Json& record) {
        const bool counted = field(record, "/case/measure") == "operations";
        return kind == "threads" || kind == "rns" ? record.contains(kind) : counted == (kind == "operations");
    });
    if (records.empty()) return;
    const Records rivals = matching(all, spec.value("against", Json::object()));
    if (kind == "threads") {
        tables.push_back(threads_table(records));
    } else if (kind == "rns") {
        tables.push_back(rns_table(records));
    } else if (kind == "operations") {
        tables.push_back(operations_table(records));
    } else {
        tables.push_back(times_table(records, spec.contains("against") ? &rivals : nullptr));
    }
    tables.back().title = plain_text(spec.value("title", spec.value("id", untitled)));
}

/// Calls visit(column, value) for each scalar under `value`.
template <class Visit>
void walk(const Json& value, const std::string& name, Visit& visit) {
    if (name.starts_with("rns_") && value.is_array()) return;
    if (name.ends_with("ci95")) {
        visit(name + "_low", value.is_array() ? value.at(0) : value);
        visit(name + "_high", value.is_array() ? value.at(1) : value);
    } else if (value.is_object()) {
        for (const auto& [key, member] : value.items())
            walk(member, name.empty() ? key : concat(name, "_", key), visit);
    } else if (value.is_array() && !value.empty() && !value.front().is_string()) {
        for (std::size_t i = 0; i < value.size(); ++i) walk(value[i], concat(name, "_", i), visit);
    } else if (value.is_array()) {
        visit(name, Json(join(value.get<std::vector<std::string>>(), " ")));
    } else {
        visit(name, value);
    }
}

}  // namespace

std::vector<Table> report_tables(std::span<const Json> records, const Json& presentation) {
    const Records all = in_order(records);
    const Json name = presentation.value("name", Json("results"));
    std::vector<Table> tables;
    for (const Json& spec : field(presentation, "/tables")) add_table(tables, all, spec, name);
    const bool chosen = !tables.empty();
    const Records rest = keep(all, [&](const Json& record) {
        return !chosen || record.at("status") == "wrong" || record.at("status") == "failed";
    });
    for (const char* kind : {"times", "operations"}) {
        add_table(tables, rest, {{"kind", kind}}, chosen ? Json("Wrong or failed") : name);
    }
    return tables;
}

Table tidy_table(std::span<const Json> records) {
    Table table;
    table.rows.resize(records.size());
    std::map<std::string, std::size_t> places;
    // The case comes first, under its own keys. Samples, traces and bases are not one value, and stay in the
    // records.
    for (const bool case_only : {true, false}) {
        for (std::size_t r = 0; r < records.size(); ++r) {
            auto visit = [&](const std::string& column, const Json& value) {
                const auto [place, is_new] = places.try_emplace(column, table.columns.size());
                if (is_new) table.columns.push_back({column, true});
                if (value.is_string()) table.columns[place->second].numeric = false;
                table.rows[r].resize(table.columns.size());
                table.rows[r][place->second] = plain_text(value);
            };
            for (const auto& [key, value] : records[r].items()) {
                if ((key == "case") != case_only || key == "samples_ns" || key == "trace" || key == "shown")
                    continue;
                walk(value, case_only ? "" : key, visit);
            }
        }
    }
    for (auto& row : table.rows) row.resize(table.columns.size());
    return table;
}

}  // namespace ecbench
