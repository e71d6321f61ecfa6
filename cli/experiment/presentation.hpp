// An experiment's `figures` and `tables`. They are checked here, before anything is timed, and stored beside
// the results in a plain form for `plot` and `report`.
#pragma once

#include "cli/experiment/axis.hpp"

namespace ecbench {

Json read_figures(const Node& list, const Registry& registry);
Json read_tables(const Node& list, const Registry& registry);

}  // namespace ecbench
