// The modular products and powers that use one thread.
#pragma once

#include "algos/algorithm.hpp"

namespace ecbench {

Algorithm classic();
Algorithm barrett();
Algorithm montgomery();
Algorithm batch_montgomery();
Algorithm wide_montgomery();

}  // namespace ecbench
