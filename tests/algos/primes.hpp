// Primes of the shapes and lengths that take different code, beside those of named_fields.hpp.
#pragma once

#include "algos/base/named_fields.hpp"

namespace ecbench {

inline constexpr Natural kDense5{{23}};
inline constexpr Natural kDense64{{0xec78b56f91b7584d}};
inline constexpr Natural kDense120 = Natural::from_hex("a0a61a1027c4d1c386bbc4cd613e55");
/// In lanes its last limb is empty.
inline constexpr Natural kDense259 =
    Natural::from_hex("75c6e433715ba2bdd177219d30e7a269fd95bafc8f2a4d27bdcf4bb99f4beaad3");
inline constexpr Natural kDense576 = Natural::from_hex(
    "e166bc4d380208a9ad45f23d3b1a11df587fd2803bab6c398d88348a7eed8d14f06d3fef701966a0"
    "c381e88f38c0c8fd8712b8bc076f3787b9d179e06c0fd4f5f8130c4237730f63");
inline constexpr Natural kPrimeBn254 =
    Natural::from_hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
inline constexpr Natural kPrimeBls381 = Natural::from_hex(
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffff"
    "b9feffffffffaaab");

// Pseudo-Mersenne, with no spare bit, with a few, and with many.
inline constexpr Natural kPrime256k1 = signed_powers({256}, {32, 9, 8, 7, 6, 4, 0});
inline constexpr Natural kPrime251 = signed_powers({251}, {3, 0});
inline constexpr Natural kPrime414 = signed_powers({414}, {4, 0});

// Those that are -1 modulo 2^64. Above that word the first is sparse in its complement, and the last not at
// all.
inline constexpr Natural kPrimeSm2 = signed_powers({256, 64}, {224, 96, 0});
inline constexpr Natural kPrime127 = signed_powers({127}, {0});
inline constexpr Natural kPrime480 = signed_powers({480}, {240, 0});

}  // namespace ecbench
