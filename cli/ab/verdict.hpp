// From the stretches of two builds, in several layouts of memory, to what changed.
#pragma once

#include "cli/statistics/calm.hpp"
#include "cli/statistics/statistics.hpp"

namespace ecbench {

enum class AbChange { kFaster, kSlower, kSame, kInconclusive };
constexpr std::array<std::string_view, 4> names_of(AbChange /*any*/) {
    return {"faster", "slower", "same", "inconclusive"};
}

/// The stretches of one pair of processes. In each, OLD's burst comes first.
using LayoutStretches = std::vector<Stretch>;

struct AbVerdict {
    Estimate ratio{};  ///< NEW's time over OLD's.
    AbChange change = AbChange::kInconclusive;
    std::array<double, 2> call_ns{};
    int layouts = 0;  ///< These two count what went into the ratio.
    int stretches = 0;
    int set_aside = 0;
    bool no_calm = false;
};

AbChange change_for(const Estimate& ratio);

/// Disturbed stretches are set aside. A layout that has hardly any others keeps them if both builds have one
/// thread, since two builds of one algorithm then meet the same machine.
AbVerdict judge_builds(const std::vector<LayoutStretches>& layouts, const Calm& calm, bool threaded);

}  // namespace ecbench
