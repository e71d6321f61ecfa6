#include "cli/results/report.hpp"

#include <map>

#include "cli/results/claims.hpp"
#include "cli/results/origin.hpp"
#include "cli/results/tables.hpp"

namespace ecbench {
namespace {

void add_table(std::vector<Table>& tables, const Records& all, const Json& spec, const Json& untitled) {
    if (std::optional<Table> table = declared_table(all, spec)) {
        table->title = plain_text(spec.value("title", spec.value("id", untitled)));
        tables.push_back(std::move(*table));
    }
}

std::vector<Table> tables_of_one_origin(const Records& all, const Json& presentation) {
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
    if (presentation.contains("claims"))
        tables.push_back(claims_table(judge_claims(all, presentation, plain_text(name))));
    return tables;
}

/// Calls visit(column, value) for each scalar under `value`.
template <class Visit>
void walk(const Json& value, const std::string& name, Visit& visit) {
    if (name == "rns_first_base" || name == "rns_second_base") return;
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

std::optional<Table> declared_table(const Records& all, const Json& spec) {
    const std::string kind = spec.value("kind", "times");
    if (kind == "grid") return grid_table(all, spec);
    const Records records = keep(matching(all, spec.value("where", Json::object())), [&](const Json& record) {
        if (kind == "threads" || kind == "rns") return record.contains(kind);
        if (kind == "leaderboard") return record.contains("ns_per_op");
        return (field(record, "/case/measure") == "operations") == (kind == "operations");
    });
    if (records.empty()) return std::nullopt;
    if (kind == "threads") return threads_table(records);
    if (kind == "rns") return rns_table(records);
    if (kind == "leaderboard") return leaderboard_table(records);
    if (kind == "operations") return operations_table(records);
    const Records rivals = matching(all, spec.value("against", Json::object()));
    return times_table(records, spec.contains("against") ? &rivals : nullptr);
}

std::vector<Table> report_tables(std::span<const Json> records, const Json& presentation) {
    const std::vector<Records> origins = by_origin(in_order(records));
    std::vector<Table> tables;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        for (Table& table : tables_of_one_origin(origins[i], presentation)) {
            if (origins.size() > 1)
                table.title += concat(" (machine or build ", i + 1, " of ", origins.size(), ")");
            tables.push_back(std::move(table));
        }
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
                const bool is_list =
                    key == "samples_ns" || key == "pace_ns" || key == "trace" || key == "shown";
                if ((key == "case") != case_only || is_list) continue;
                walk(value, case_only ? "" : key, visit);
            }
        }
    }
    for (auto& row : table.rows) row.resize(table.columns.size());
    return table;
}

}  // namespace ecbench
