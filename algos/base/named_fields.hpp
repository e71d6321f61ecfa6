// The primes and polynomials that several curves share, or that have a reduction of their own.
#pragma once

#include <initializer_list>

#include "algos/base/field_spec.hpp"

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
inline constexpr Natural kPrime448 = signed_powers({448}, {224, 0});

inline constexpr BinaryModulus kModulus163{163, {7, 6, 3}};
inline constexpr BinaryModulus kModulus233{233, {74}};
inline constexpr BinaryModulus kModulus283{283, {12, 7, 5}};
inline constexpr BinaryModulus kModulus409{409, {87}};
inline constexpr BinaryModulus kModulus571{571, {10, 5, 2}};

}  // namespace ecbench
