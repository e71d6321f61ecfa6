#include "cli/results/quantity.hpp"
#include "cli/results/tables.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

void add_once(std::vector<std::string>& texts, const std::string& text) {
    if (!text.empty() && std::find(texts.begin(), texts.end(), text) == texts.end()) texts.push_back(text);
}

class Grid {
public:
    Grid(const Records& records, const Json& spec) : records_(records), spec_(spec) {
        table_.columns.push_back({spec.value("heading", "case")});
        for (const Json& column : spec.at("columns")) {
            for (const char* side : {"published: ", "measured: "})
                table_.columns.push_back({side + plain_text(column.at("title")), true});
        }
        table_.columns.push_back({"notes"});
    }

    /// A row that selects nothing and names no value is only published.
    void add_row(const Json& row) {
        const bool measured = row.contains("where") || row.contains("over") || row.contains("value");
        std::vector<std::string> cells{plain_text(row.at("title"))};
        std::vector<std::string> remarks;
        for (std::size_t i = 0; i < spec_.at("columns").size(); ++i) {
            const Json& published = field(row, concat("/published/", i));
            if (published.is_string()) table_.columns[cells.size()].numeric = false;
            cells.push_back(plain_text(published));
            cells.push_back(measured ? cell(merge_levels({&spec_, &spec_.at("columns").at(i), &row}), remarks)
                                     : "");
        }
        cells.push_back(join(remarks, ", "));
        table_.rows.push_back(cells);
    }

    Table finish() {
        table_.drop_empty_columns();
        add_once(table_.notes, spec_.value("note", ""));
        if (spec_.contains("source")) {
            table_.notes.push_back(concat("Published: ", plain_text(spec_.at("source")),
                                          spec_.contains("hardware") ? ", on " : "",
                                          spec_.value("hardware", ""), "."));
        }
        for (const std::string& reason : missing_)
            table_.notes.push_back(concat("Not measured: ", reason, "."));
        std::vector<std::string> origins;
        add_origins(origins, used_);
        if (!origins.empty()) table_.notes.push_back("Measured: " + join(origins, " "));
        return table_;
    }

private:
    std::string cell(const Json& merged, std::vector<std::string>& remarks) {
        const Quantity quantity = evaluate(records_, merged);
        if (!quantity.missing.empty()) add_once(remarks, "not measured");
        add_once(missing_, quantity.missing);
        used_.insert(used_.end(), quantity.records.begin(), quantity.records.end());
        for (const Json* record : quantity.exact ? Records{} : quantity.records) {
            for (const Json& warning : field(*record, "/warnings")) add_once(remarks, plain_text(warning));
        }
        return quantity.number ? quantity_text(quantity.number->value, quantity.exact) : quantity.text;
    }

    const Records& records_;
    const Json& spec_;
    Table table_;
    Records used_;
    std::vector<std::string> missing_;
};

}  // namespace

Table grid_table(const Records& records, const Json& spec) {
    Grid grid(records, spec);
    for (const Json& row : spec.at("rows")) grid.add_row(row);
    return grid.finish();
}

}  // namespace ecbench
