#include "cli/ab/verdict.hpp"

namespace ecbench {
namespace {

/// The same code differs by that much at another place within its page, which only a new build can give it.
constexpr double kAlignmentError = 0.006;
constexpr double kSameWithin = 0.01;

AbVerdict verdict_from(const std::vector<LayoutStretches>& layouts) {
    AbVerdict verdict{.layouts = static_cast<int>(layouts.size())};
    std::array<Samples, 2> times;
    for (const LayoutStretches& layout : layouts) {
        verdict.stretches += static_cast<int>(layout.size());
        for (std::size_t side = 0; side < 2; ++side) {
            std::vector<double>& own = times.at(side).emplace_back();
            for (const Stretch& stretch : layout) append(own, stretch[side].times_ns);
        }
    }
    verdict.ratio = paired_ratio(times[1], times[0]).widened(kAlignmentError);
    verdict.change = change_for(verdict.ratio);
    verdict.call_ns = {median(mapped(times[0], median)), median(mapped(times[1], median))};
    return verdict;
}

}  // namespace

AbChange change_for(const Estimate& ratio) {
    if (!ratio.ci95) return AbChange::kInconclusive;
    const auto [low, high] = *ratio.ci95;
    if (low >= 1 - kSameWithin && high <= 1 + kSameWithin) return AbChange::kSame;
    return low > 1 ? AbChange::kSlower : high < 1 ? AbChange::kFaster : AbChange::kInconclusive;
}

AbVerdict judge_builds(const std::vector<LayoutStretches>& layouts, const Calm& calm, bool threaded) {
    std::vector<LayoutStretches> kept;
    int taken = 0;
    for (const LayoutStretches& layout : layouts) {
        taken += static_cast<int>(layout.size());
        LayoutStretches calm_ones = layout;
        std::erase_if(calm_ones, [&](const Stretch& stretch) {
            return !calm.holds(stretch[0]) || !calm.holds(stretch[1]);
        });
        if (threaded ? !calm_ones.empty() : 4 * calm_ones.size() >= layout.size())
            kept.push_back(std::move(calm_ones));
        else if (!threaded)
            kept.push_back(layout);
    }
    const bool no_calm = std::ssize(kept) < kLeastRounds;
    AbVerdict verdict = verdict_from(no_calm ? layouts : kept);
    verdict.set_aside = taken - verdict.stretches;
    verdict.no_calm = no_calm;
    if (no_calm) verdict.change = AbChange::kInconclusive;
    return verdict;
}

}  // namespace ecbench
