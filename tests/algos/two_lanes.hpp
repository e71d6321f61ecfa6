// The VPCLMULQDQ backend, with that one instruction replaced by two PCLMULQDQ.
#pragma once

#include "algos/curve/binary/backend.hpp"

namespace ecbench::two_lanes {

extern const BinaryBackend kBinaryBackend;

}  // namespace ecbench::two_lanes
