// Tables from records.
#pragma once

#include "cli/record/presentation.hpp"
#include "cli/record/record.hpp"
#include "cli/text/table.hpp"

namespace ecbench {

inline constexpr std::array<std::string_view, 8> kReportFormats{"table", "csv",  "markdown", "latex",
                                                                "html",  "json", "columns",  "trace"};

/// For reading, with rounded figures: the presentation's tables or, without any, one for each kind of result.
/// Cases that are wrong or failed always appear, and so do those that the command line varied. Each machine
/// and build gets tables of its own, but for those that select by machine, build or device.
std::vector<Table> report_tables(const Records& records, const Presentation& presentation);

/// For programs: one row for each record, with every figure in full.
Table tidy_table(const std::vector<const Json*>& objects);

/// That table; the list of the records; and an object with the table's columns, whose values keep their
/// types.
inline constexpr std::array<std::string_view, 3> kExportFormats{"csv", "json", "columns"};
void print_export(const Records& records, std::string_view format);

void set_look(Table& table, const Look& look);

/// One entry of an experiment's `tables`, without its title. None if it has no rows.
std::optional<Table> declared_table(const Records& all, const TableSpec& spec);

/// In the Trace Event Format. Each case that has a trace is a process. Null if none has.
Json chrome_trace(std::span<const Record> records);

}  // namespace ecbench
