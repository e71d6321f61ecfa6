// The algorithms that a command can name.
#pragma once

#include "algos/algorithm/algorithm.hpp"
#include "cli/text/error.hpp"

namespace ecbench {

/// The built-in ones, and then those of plugins. Add to it only while nothing points into it.
std::vector<Algorithm>& registry();
const Algorithm& find_algorithm(const Location& where, std::string_view name);
/// Every algorithm's options. Those of one name may differ.
std::vector<const Option*> all_options();

}  // namespace ecbench
