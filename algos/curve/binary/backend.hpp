// What each build of backend.cpp and any_backend.cpp exports.
#pragma once

#include "algos/curve/group.hpp"
#include "algos/multiplier.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// The caller owns the results. They are raw pointers so that a backend instantiates no template that other
/// files share. kBinaryBackend is for a tuned curve, and kAnyBinaryBackend for any; that has no floor.
struct BinaryBackend {
    /// The half-trace table is built only if `halving`; without it the halving operations are off limits.
    HalvingGroup* (*new_group)(const Curve& curve, Coordinates coordinates, bool halving);
    Ladder* (*new_ladder)(const Curve& curve, int order_bits);
    Part* (*new_field_part)(const Curve& curve, Operation operation);
    FieldFloor (*floor)(const Curve& curve);
};

// clang-format off
namespace portable { extern const BinaryBackend kBinaryBackend, kAnyBinaryBackend; }
namespace pclmul_sse { extern const BinaryBackend kBinaryBackend, kAnyBinaryBackend; }
namespace pclmul_avx2 { extern const BinaryBackend kBinaryBackend; }
namespace pclmul_avx512 { extern const BinaryBackend kBinaryBackend; }
namespace vpclmul_avx512 { extern const BinaryBackend kBinaryBackend; }
namespace pmull { extern const BinaryBackend kBinaryBackend, kAnyBinaryBackend; }
// clang-format on

}  // namespace ecbench
