// Points as SEC 1 encodes them, in hexadecimal.
#pragma once

#include "algos/model/reference.hpp"
#include "cli/text/document.hpp"

namespace ecbench {

/// x and y, which are still to be checked, or nothing for the point at infinity.
std::optional<std::pair<mpz_class, mpz_class>> read_sec1(const Node& node, const Reference& reference);

}  // namespace ecbench
