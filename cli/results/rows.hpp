// What every table of records shares: the columns that say which case a row is, and the notes beneath.
#pragma once

#include <nlohmann/json.hpp>

#include "cli/json.hpp"
#include "cli/text/table.hpp"

namespace ecbench {

using Records = std::vector<const Json*>;

template <class Predicate>
Records keep(Records records, Predicate wanted) {
    std::erase_if(records, [&](const Json* record) { return !wanted(*record); });
    return records;
}

Records matching(const Records& records, const Json& selector);

/// Those with one key, in order of first appearance.
std::vector<Records> grouped(const Records& records, std::string (*key)(const Json&));

/// Rows of one workload stay together, however many runs added them.
Records in_order(std::span<const Json> records);

/// The value at a path such as "/case/curve", or null.
const Json& field(const Json& record, const std::string& path);

/// Rounded for reading; empty if the value is not a number.
std::string rounded(const Json& value, double divisor = 1, int digits = 3);

std::string interval_text(const Json& interval, double divisor);

/// What two records must share to be compared: operation, curve or size, seed and method.
std::string workload_of(const Json& record);

/// For a message: such as "ladder on B-233".
std::string case_title(const Json& record);

/// Nanoseconds if any time is below a microsecond, else microseconds.
struct TimeUnit {
    std::string name;
    double ns;

    static TimeUnit for_records(const Records& records);
};

/// Fills a table. Batch, workers, seed and method get a column only if they tell the reader something.
class CaseRows {
public:
    CaseRows(const Records& records, std::vector<Table::Column> columns);

    /// A row for `record`, with `cells` after the columns that name it.
    void add(const Json& record, const std::vector<std::string>& cells);
    /// The table, with `notes` and then the machines and builds under it.
    Table finish(std::vector<std::string> notes);

private:
    const Records& records_;
    std::vector<std::string> paths_;
    Table table_;
};

/// Adds a line for each machine, build and device.
void add_origins(std::vector<std::string>& notes, const Records& records);

/// Status, reason and warnings.
std::string remarks_of(const Json& record);

}  // namespace ecbench
