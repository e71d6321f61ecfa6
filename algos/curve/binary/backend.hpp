// What each build of backend.cpp exports.
#pragma once

#include "algos/curve/group.hpp"
#include "algos/multiplier.hpp"

namespace ecbench {

enum class Coordinates { kLambda, kLopezDahab, kKimKim };

/// The caller owns the results. They are raw pointers so that a backend instantiates no template that other
/// files share. Both are null if the curve is not over one of NIST's five binary fields.
struct BinaryBackend {
    /// The half-trace table is built only if `halving`; without it the halving operations are off limits.
    HalvingGroup* (*new_group)(const Curve& curve, Coordinates coordinates, bool halving);
    Multiplier* (*new_ladder)(const Curve& curve, int order_bits);
};

// clang-format off
namespace portable { extern const BinaryBackend kBinaryBackend; }
namespace pclmul_sse { extern const BinaryBackend kBinaryBackend; }
namespace pclmul_avx2 { extern const BinaryBackend kBinaryBackend; }
namespace pclmul_avx512 { extern const BinaryBackend kBinaryBackend; }
namespace vpclmul_avx512 { extern const BinaryBackend kBinaryBackend; }
// clang-format on

}  // namespace ecbench
