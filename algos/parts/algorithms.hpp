// Our single field and point operations, as algorithms that `run` can time and count.
#pragma once

#include "algos/algorithm.hpp"

namespace ecbench {

Algorithm field_arithmetic();
Algorithm point_arithmetic();

}  // namespace ecbench
