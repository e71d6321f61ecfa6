// Records for programs.
#include <iostream>

#include "cli/report/report.hpp"

namespace ecbench {
namespace {

/// Sets a member of `row` for each scalar under `value`.
void flatten(Json& row, const Json& value, const std::string& name) {
    if (name == "rns_first_base" || name == "rns_second_base") return;
    if (name.ends_with("ci95")) {
        row[name + "_low"] = value.size() == 2 ? value.front() : Json();
        row[name + "_high"] = value.size() == 2 ? value.back() : Json();
    } else if (value.is_object()) {
        for (const auto& [key, member] : value.items())
            flatten(row, member, name.empty() ? key : fmt::format("{}_{}", name, key));
    } else if (value.is_array() && !std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_string))) {
        for (std::size_t i = 0; i < value.size(); ++i) flatten(row, value[i], fmt::format("{}_{}", name, i));
    } else if (value.is_array()) {
        row[name] = joined(value.get<std::vector<std::string>>(), " ");
    } else {
        row[name] = value;
    }
}

/// Calls visit(row, column, value), first for the keys of all cases. Samples, traces and bases are left out.
void each_cell(const std::vector<const Json*>& objects, auto visit) {
    constexpr std::array<std::string_view, 8> kLists{"samples_ns", "pace_ns", "calm_mask",  "trace",
                                                     "shown",      "rivals",  "processors", "devices"};
    for (const bool case_only : {true, false}) {
        for (std::size_t r = 0; r < objects.size(); ++r) {
            Json row = Json::object();
            for (const auto& [key, value] : objects[r]->items()) {
                if ((key == "case") == case_only && !contains(kLists, key))
                    flatten(row, value, case_only ? "" : key);
            }
            for (const auto& [column, value] : row.items()) visit(r, column, value);
        }
    }
}

/// The same columns as tidy_table(), with JSON's types.
Json typed_columns(const std::vector<const Json*>& objects) {
    Json columns = Json::object();
    each_cell(objects, [&](std::size_t r, const std::string& column, const Json& value) {
        if (!columns.contains(column)) columns[column] = Json(objects.size(), Json());
        columns[column][r] = value;
    });
    return columns;
}

}  // namespace

Table tidy_table(const std::vector<const Json*>& objects) {
    Table table;
    table.rows.resize(objects.size());
    std::map<std::string, std::size_t> places;
    each_cell(objects, [&](std::size_t r, const std::string& column, const Json& value) {
        const auto [place, is_new] = places.try_emplace(column, table.columns.size());
        if (is_new) table.columns.push_back({column, true});
        if (value.is_string()) table.columns[place->second].numeric = false;
        table.rows[r].resize(table.columns.size());
        table.rows[r][place->second] = plain_text(value);
    });
    for (auto& row : table.rows) row.resize(table.columns.size());
    return table;
}

void print_export(const Records& records, std::string_view format) {
    const auto objects = mapped(records, [](const Record* record) { return &record->stored; });
    if (format == "csv") return print(std::array{tidy_table(objects)}, Format::kCsv);
    if (format == "columns") {
        std::cout << json_text(typed_columns(objects)) << "\n";
        return;
    }
    std::cout << "[";
    for (const Json* const& object : objects)
        std::cout << (&object == objects.data() ? "\n" : ",\n") << json_text(*object);
    std::cout << "\n]\n";
}

}  // namespace ecbench
