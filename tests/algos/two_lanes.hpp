// The VPCLMULQDQ backend, with that one instruction replaced by two PCLMULQDQ.
#pragma once

#include "algos/backends/code.hpp"

namespace ecbench::two_lanes {

extern const CurveCode binary;
extern const LaneCode binary_lanes;

inline constexpr std::array<std::string_view, 3> kNeeds{"pclmul", "avx2", "bmi2"};

}  // namespace ecbench::two_lanes
