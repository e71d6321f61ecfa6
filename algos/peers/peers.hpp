// Other libraries, as algorithms like any other.
#pragma once

#include "algos/algorithm.hpp"

namespace ecbench {

Algorithm openssl_peer();
Algorithm ntl_peer();
Algorithm gmp_peer();

}  // namespace ecbench
