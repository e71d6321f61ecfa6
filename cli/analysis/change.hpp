// How the time of each case changed from one run to another. docs/compare.md gives the reasons.
#pragma once
#include "cli/record/record.hpp"

namespace ecbench {

enum class Trend { kUnchanged, kFaster, kSlower, kUnclear, kBroken, kFixed };

constexpr std::array<std::string_view, 6> names_of(Trend /*any*/) {
    return {"unchanged", "faster", "slower", "unclear", "broken", "mended"};
}

struct Change {
    const Record* before;
    const Record* after;
    Trend trend = Trend::kUnclear;
    double raw_ratio = 0;  ///< Of the two medians. 0 unless both were timed.
    Estimate ratio{};      ///< The same, or if `anchored`, that over the baseline's.
    bool anchored = false;
    std::optional<double> pace_ratio{};  ///< Of the medians of `pace_ns`, if both are from one machine.
};

/// By how much two runs of one build differ beyond what a case's own rounds show, as a fraction.
struct RunNoise {
    double anchored;
    double raw;
};

struct Changes {
    std::vector<Change> matched;  ///< Without the cases that no machine could time.
    Records only_before;
    Records only_after;
    RunNoise noise;
};

/// Each run is of one machine and build. Without `noise`, that is estimated.
Changes find_changes(const Records& before, const Records& after, std::optional<double> noise);

}  // namespace ecbench
