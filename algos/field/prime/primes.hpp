// The primes that have fields of their own.
#pragma once

#include <initializer_list>

#include "algos/natural.hpp"

namespace ecbench {

/// The sum of 2^e for each e in `plus`, less the same for `minus`.
constexpr Natural signed_powers(std::initializer_list<int> plus, std::initializer_list<int> minus) {
    Natural sum;
    Natural negative;
    for (const int exponent : plus) sum.flip(exponent);
    for (const int exponent : minus) negative.flip(exponent);
    sum.subtract(negative);
    return sum;
}

inline constexpr Natural kPrime192 = signed_powers({192}, {64, 0});
inline constexpr Natural kPrime224 = signed_powers({224, 0}, {96});
inline constexpr Natural kPrime256 = signed_powers({256, 192, 96}, {224, 0});
inline constexpr Natural kPrime384 = signed_powers({384, 32}, {128, 96, 0});
inline constexpr Natural kPrime521 = signed_powers({521}, {0});
inline constexpr Natural kPrime25519 = signed_powers({255}, {4, 1, 0});

}  // namespace ecbench
