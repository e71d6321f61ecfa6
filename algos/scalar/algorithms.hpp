// The scalar multiplications that use one thread.
#pragma once

#include "algos/algorithm/algorithm.hpp"

namespace ecbench {

Algorithm double_and_add();
Algorithm halve_and_add();
Algorithm ladder();
Algorithm fixed_window();
Algorithm lane_ladder();
Algorithm lane_jacobian();
Algorithm batch_window();
Algorithm comb();
Algorithm straus();

/// Their field and point operations, one at a time.
Algorithm field_arithmetic();
Algorithm point_arithmetic();

}  // namespace ecbench
