#include <fmt/ranges.h>

#include "cli/analysis/quantity.hpp"
#include "cli/report/rows.hpp"

namespace ecbench {
namespace {

class Grid {
public:
    Grid(const Records& records, const TableSpec& spec) : records_(records), spec_(spec) {
        table_.columns.push_back({spec.heading.value_or("case")});
        for (const Query& column : spec.columns) {
            for (const char* side : {"published: ", "measured: "})
                table_.columns.push_back({side + column.title.value_or(""), true});
        }
        table_.columns.push_back({"notes"});
    }

    /// A row that selects nothing and names no value is only published.
    void add_row(const GridRow& row) {
        const bool measured = row.where || row.over || row.value || !row.sum.empty();
        std::vector<std::string> cells{row.title.value_or("")};
        std::vector<std::string> remarks;
        for (std::size_t i = 0; i < spec_.columns.size(); ++i) {
            const Value published = i < row.published.size() ? row.published[i] : Value{};
            if (published.is_text()) table_.columns[cells.size()].numeric = false;
            cells.push_back(published.text);
            cells.push_back(measured ? cell(merge_levels({&spec_, &spec_.columns[i], &row}), remarks) : "");
        }
        cells.push_back(joined(remarks, ", "));
        table_.rows.push_back(cells);
    }

    Table finish() {
        table_.drop_empty_columns();
        if (!spec_.note.value_or("").empty()) table_.notes.push_back(*spec_.note);
        if (spec_.source)
            table_.notes.push_back(fmt::format("Published: {}{}{}.", *spec_.source,
                                               spec_.hardware ? ", on " : "", spec_.hardware.value_or("")));
        for (const std::string& reason : missing_)
            table_.notes.push_back(fmt::format("Not measured: {}.", reason));
        std::vector<std::string> origins;
        add_origins(origins, used_);
        if (!origins.empty()) table_.notes.push_back("Measured: " + joined(origins, " "));
        return table_;
    }

private:
    std::string cell(const Query& merged, std::vector<std::string>& remarks) {
        const Quantity quantity = evaluate(records_, merged);
        if (!quantity.missing.empty()) {
            append_once(remarks, "not measured");
            append_once(missing_, quantity.missing);
        }
        append(used_, quantity.records);
        for (const Record* record : quantity.exact ? Records{} : quantity.records) {
            for (const std::string& warning : record->warnings) append_once(remarks, warning);
        }
        if (quantity.is_timed_apart()) append_once(remarks, std::string(kTimedApart));
        if (!quantity.number) return quantity.text;
        const bool no_calm =
            quantity.records.size() == 2 && !quantity.exact &&
            std::ranges::any_of(quantity.records, [](const Record* r) { return r->warns("no-calm"); });
        if (no_calm) append_once(table_.notes, std::string(kNoCalmNote));
        return quantity_text(quantity.number->value, quantity.exact) + (no_calm ? "?" : "");
    }

    const Records& records_;
    const TableSpec& spec_;
    Table table_;
    Records used_;
    std::vector<std::string> missing_;
};

}  // namespace

Table grid_table(const Records& records, const TableSpec& spec) {
    Grid grid(records, spec);
    for (const GridRow& row : spec.rows) grid.add_row(row);
    return grid.finish();
}

}  // namespace ecbench
