// The timed calls of one case, and the estimates that its calm stretches give.
#pragma once

#include <string>

#include "cli/statistics/statistics.hpp"

namespace ecbench {

/// The first input of a round's stretch, or the end of the inputs of those before it.
constexpr std::size_t first_input_of(std::size_t stretch, std::size_t stretches, std::size_t inputs) {
    return inputs * stretch / stretches;
}

/// For each round, a character for each stretch: '1' if the case's burst was calm, and '0' if not. It is
/// empty if the case was not probed, and then every stretch counts.
using CalmMask = std::vector<std::string>;

/// The stretches that were calm for both of two cases that were timed together.
CalmMask calm_in_both(const CalmMask& a, const CalmMask& b);
std::size_t count_calm(const CalmMask& mask);
/// How many rounds the calm stretches would fill.
double calm_rounds(const CalmMask& mask);
/// Whether the calm stretches give an interval: there are kLeastRounds of them, or none was disturbed.
bool has_calm(const CalmMask& mask);

/// The calls of the calm stretches, in blocks of neighbours, which stand for rounds in the statistics. If all
/// were calm or none was, the blocks are the rounds.
Samples calm_blocks(const Samples& samples, const CalmMask& mask);

/// From the calm stretches. Without has_calm() it is from all, and has no interval.
Summary summarize_calm(const Samples& samples, const CalmMask& mask);

/// The paired_ratio() over the stretches of the mask. None without has_calm().
std::optional<Estimate> calm_ratio(const Samples& numerator, const Samples& denominator,
                                   const CalmMask& mask);

}  // namespace ecbench
