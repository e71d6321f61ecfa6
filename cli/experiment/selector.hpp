// Picks cases by their keys: for --filter, the baseline, tables and figures.
#pragma once

#include "cli/experiment/axis.hpp"

namespace ecbench {

/// An object of lists. Each value is checked, and spelled as a record spells it.
Json make_selector(const Axes& axes, const Registry& registry);

/// The selector of some --filter KEY=VALUE.
Json read_filters(std::span<const std::string> filters, const Registry& registry);

/// Whether a record's `case` has, for every key of the selector, one of its values.
bool selects(const Json& selector, const Json& fields);

}  // namespace ecbench
