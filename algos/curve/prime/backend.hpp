// What each build of backend.cpp and any_backend.cpp exports.
#pragma once

#include "algos/curve/group.hpp"
#include "algos/multiplier.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// How 2^255 - 19 is held. The other primes have one representation each.
enum class Limbs25519 { kFive51, kFour64 };

/// As BinaryBackend.
struct PrimeBackend {
    Group* (*new_group)(const Curve& curve, Limbs25519 limbs);
    Ladder* (*new_ladder)(const Curve& curve, Limbs25519 limbs, int order_bits);
    Part* (*new_field_part)(const Curve& curve, Limbs25519 limbs, Operation operation);
    FieldFloor (*floor)(const Curve& curve, Limbs25519 limbs);
};

// clang-format off
namespace portable { extern const PrimeBackend kPrimeBackend, kAnyPrimeBackend; }
namespace adx { extern const PrimeBackend kPrimeBackend, kAnyPrimeBackend; }
// clang-format on

}  // namespace ecbench
