// Writes a scalar as a quotient of two that are half as long, after Antipa, Brown, Gallant, Lambert, Struik
// and Vanstone, and Pornin. Variable time.
#pragma once

#include "algos/base/natural.hpp"

namespace ecbench {

/// k = ±numerator/denominator modulo the order, and the denominator is not 0.
struct Fraction {
    Natural numerator;
    Natural denominator;
    bool negative;
};

/// k is below the order, a prime. Both parts are about as long as its square root, unless a partial quotient
/// of order/k has some 30 bits or more.
Fraction short_fraction(const Natural& k, const Natural& order);

}  // namespace ecbench
