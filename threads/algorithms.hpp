// The scalar multiplications that can use several threads.
#pragma once

#include "algos/algorithm/algorithm.hpp"

namespace ecbench {

Algorithm pipelined_double_and_add();
Algorithm pipelined_halve_and_add();
Algorithm double_halve_split();
Algorithm glv_split();
Algorithm tau_and_add();
Algorithm pippenger();
Algorithm kary_split();

}  // namespace ecbench
