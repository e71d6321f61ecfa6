// Points as their standards encode them, in hexadecimal.
#pragma once

#include "algos/model/reference.hpp"
#include "cli/text/document.hpp"

namespace ecbench {

/// x and y, which are still to be checked, or nothing for the neutral element.
using Decoded = std::optional<std::pair<mpz_class, mpz_class>>;

/// SEC 1's encoding, or that of the curve's own standard. The length tells them apart.
Decoded read_encoded_point(const Node& node, const Reference& reference);

/// Bytes with the least significant first, as in RFC 7748 and RFC 8032.
mpz_class from_little_endian(const std::string& digits);

}  // namespace ecbench
