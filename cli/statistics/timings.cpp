#include "cli/statistics/timings.hpp"

#include <algorithm>

namespace ecbench {
namespace {

std::size_t count_stretches(const CalmMask& mask) {
    std::size_t count = 0;
    for (const std::string& round : mask) count += round.size();
    return count;
}

}  // namespace

CalmMask calm_in_both(const CalmMask& a, const CalmMask& b) {
    CalmMask both = a.empty() ? b : a;
    for (std::size_t round = 0; round < std::min(a.size(), b.size()); ++round) {
        for (std::size_t i = 0; i < std::min(a[round].size(), b[round].size()); ++i)
            both[round][i] = std::min(a[round][i], b[round][i]);
    }
    return both;
}

std::size_t count_calm(const CalmMask& mask) {
    std::size_t count = 0;
    for (const std::string& round : mask) count += std::ranges::count(round, '1');
    return count;
}

double calm_rounds(const CalmMask& mask) {
    double rounds = 0;
    for (const std::string& round : mask)
        rounds += static_cast<double>(std::ranges::count(round, '1')) / static_cast<double>(round.size());
    return rounds;
}

bool has_calm(const CalmMask& mask) {
    return count_calm(mask) >= std::min<std::size_t>(kLeastRounds, count_stretches(mask));
}

Samples calm_blocks(const Samples& samples, const CalmMask& mask) {
    const std::size_t calm = count_calm(mask);
    if (calm == 0 || calm == count_stretches(mask)) return samples;
    constexpr std::size_t kFewBlocks = 12;  // Enough for a narrow interval.
    Samples blocks(std::min(calm, std::max(kFewBlocks, static_cast<std::size_t>(calm_rounds(mask)))));
    std::size_t taken = 0;
    for (std::size_t round = 0; round < mask.size(); ++round) {
        const std::vector<double>& calls = samples[round];
        const std::size_t stretches = mask[round].size();
        for (std::size_t i = 0; i < stretches; ++i) {
            if (mask[round][i] != '1') continue;
            std::vector<double>& block = blocks[taken++ * blocks.size() / calm];
            block.insert(block.end(), calls.data() + first_input_of(i, stretches, calls.size()),
                         calls.data() + first_input_of(i + 1, stretches, calls.size()));
        }
    }
    return blocks;
}

Summary summarize_calm(const Samples& samples, const CalmMask& mask) {
    const bool calm = has_calm(mask);
    Summary summary = summarize(calm ? calm_blocks(samples, mask) : samples);
    if (!calm) summary.median.ci95.reset();
    return summary;
}

std::optional<Estimate> calm_ratio(const Samples& numerator, const Samples& denominator,
                                   const CalmMask& mask) {
    if (!has_calm(mask)) return std::nullopt;
    return paired_ratio(calm_blocks(numerator, mask), calm_blocks(denominator, mask));
}

}  // namespace ecbench
