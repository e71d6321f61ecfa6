#include "cli/results/tables.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

/// Headings, and where a record's `operations` keeps each count.
constexpr std::array<std::pair<const char*, const char*>, 10> kCounts{{
    {"M", "/field/multiply"},
    {"S", "/field/square"},
    {"R", "/field/reduce"},
    {"I", "/field/invert"},
    {"SR", "/field/square_root"},
    {"QS", "/field/half_trace"},
    {"doublings", "/point/double"},
    {"halvings", "/point/halve"},
    {"additions", "/point/add"},
    {"mixed additions", "/point/mixed_add"},
}};

std::vector<std::string> cells_for(std::string part, const Json& counts, std::string remarks) {
    std::vector<std::string> cells{std::move(part)};
    for (const auto& [heading, path] : kCounts) {
        const Json& count = field(counts, path);
        const double value = count.is_number() ? count.get<double>() : 0;
        cells.push_back(value == 0 ? "" : fixed(value, value == std::floor(value) ? 0 : 1));
    }
    cells.push_back(std::move(remarks));
    return cells;
}

}  // namespace

Table operations_table(const Records& records) {
    std::vector<Table::Column> columns{{"part"}};
    for (const auto& [heading, path] : kCounts) columns.push_back({heading, true});
    columns.push_back({"notes"});
    CaseRows rows(records, columns);
    for (const Json* record : records) {
        const Json& operations = field(*record, "/operations");
        const Json& parts = field(operations, "/parts");
        rows.add(*record, cells_for(parts.empty() ? "" : "all", operations, remarks_of(*record)));
        for (const Json& part : parts)
            rows.add(*record, cells_for(plain_text(field(part, "/name")), part, ""));
    }
    return rows.finish(
        {"Mean counts per operation. M: products; S: squares; R: reductions; I: inversions; "
         "SR: square roots; QS: half-traces."});
}

}  // namespace ecbench
