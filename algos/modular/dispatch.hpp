// Chooses, at run time, the kernels of modular arithmetic.
#pragma once

#include "algos/isa.hpp"
#include "algos/modular/kernels/kernels.hpp"

namespace ecbench {

inline constexpr std::array<Choice, 2> kWordIsaChoices{{{"portable", Isa::kPortable}, {"adx", Isa::kAdx}}};
inline constexpr Option kWordIsa{
    .name = "isa", .help = "the instructions of the carry chains", .choices = kWordIsaChoices};

// IFMA comes last, so that an algorithm on 32-bit limbs can leave it out.
inline constexpr std::array<Choice, 5> kLaneIsaChoices{{{"portable", Isa::kPortable},
                                                        {"sse4.1", Isa::kSse41},
                                                        {"avx2", Isa::kAvx2},
                                                        {"neon", Isa::kNeon},
                                                        {"avx512-ifma", Isa::kIfma}}};
inline constexpr Option kLaneIsa{
    .name = "isa", .help = "the vector instructions", .choices = kLaneIsaChoices};
inline constexpr Option kNarrowLaneIsa{
    .name = "isa", .help = kLaneIsa.help, .choices = kLaneIsa.choices.first(4)};

/// Resolves `isa` to the fastest of the option's values that runs here. Throws Unavailable.
void resolve_isa(const Option& isa, Settings& settings);

const WordKernels& word_kernels(const Settings& settings);
const LaneKernels& lane_kernels(const Settings& settings);

}  // namespace ecbench
