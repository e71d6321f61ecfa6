// Chooses, at run time, the code that does a curve's arithmetic in vector lanes.
#pragma once

#include "algos/algorithm.hpp"
#include "algos/curve/lane_backend.hpp"
#include "algos/isa.hpp"

namespace ecbench {

// NEON comes last, so that the ladder can leave it out.
inline constexpr std::array<Choice, 7> kCurveLaneIsaChoices{{{"portable", Isa::kPortable},
                                                             {"avx2", Isa::kAvx2},
                                                             {"avx512-ifma", Isa::kIfma},
                                                             {"pclmul", Isa::kPclmul},
                                                             {"vpclmul", Isa::kVpclmul},
                                                             {"pmull", Isa::kPmull},
                                                             {"neon", Isa::kNeon}}};
inline constexpr Option kBatchIsa{
    .name = "isa",
    .help = "the vector instructions; pclmul, vpclmul and pmull are for binary curves",
    .choices = kCurveLaneIsaChoices};
inline constexpr Option kLadderIsa{
    .name = "isa", .help = kBatchIsa.help, .choices = kBatchIsa.choices.first(6)};

/// Resolves `isa` to the fastest of the option's values that serves the curve and runs here.
void resolve_curve_lanes(const Option& isa, const Curve& curve, Settings& settings);

/// `uses_a` is as in Algorithm.
const CurveLanes& curve_lanes(const Setup& setup, bool uses_a);

}  // namespace ecbench
