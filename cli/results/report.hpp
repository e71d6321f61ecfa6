// Tables from records.
#pragma once

#include <span>

#include "cli/json.hpp"
#include "cli/text/table.hpp"

namespace ecbench {

/// For reading, with rounded figures: the presentation's tables or, without any, one for each kind of result.
/// Cases that are wrong or failed always appear.
std::vector<Table> report_tables(std::span<const Json> records, const Json& presentation);

/// For programs: one row for each record, with every figure in full.
Table tidy_table(std::span<const Json> records);

}  // namespace ecbench
