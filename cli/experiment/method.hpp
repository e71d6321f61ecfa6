// How long, and how finely, the cases of an experiment are timed.
#pragma once

#include <cmath>

#include "cli/record/record.hpp"

namespace ecbench {

struct Method {
    int inputs = 100;  ///< Distinct timed calls.
    int repeats = 20;  ///< How often each is timed: the number of rounds, unless that is open-ended.
    /// The seconds for which one case may compute. Like the wait for calm, it is no part of an id.
    double time_limit = 600;
    std::optional<double> precision{};  ///< In percent: the rounds go on until every interval is that narrow,
    std::optional<double> seconds{};    ///< or until each case has had this long.
    double burst = Sampling::kUsualBurst;  ///< In milliseconds.
    std::optional<double> patience{};      ///< The seconds that a group may wait for calm.
    /// The calm stretches of the earlier samples that a group goes on from. No file sets it.
    int earlier_calm = 0;

    /// The calm stretches that each two cases should share. They make twelve blocks of three.
    static constexpr int kWantedStretches = 36;

    void members(Archive& a) {
        ECBENCH_MEMBERS(inputs, repeats, time_limit, precision, seconds, burst, patience, earlier_calm);
    }

    bool is_open_ended() const { return precision || seconds; }
    /// In seconds for each case, if it is open-ended.
    double budget() const { return seconds.value_or(5); }
    bool is_precise(const Estimate& result) const {
        return !precision || 100 * result.uncertainty() <= *precision;
    }
    /// For a group whose rounds took that many seconds. Calm comes in spells, and may take a minute.
    /// Where the groups before it have waited in vain, it waits less, so that a long run on a busy machine
    /// ends. One that is to double its earlier calm waits longer in proportion.
    double patience_after(double rounds, int vain_waits) const {
        const double share = std::max(1.0, 1.0 * earlier_calm / kWantedStretches);
        return patience.value_or(std::max(rounds, share * std::ldexp(60.0, -std::min(vain_waits, 4))));
    }
    /// The same with a fixed number of rounds.
    Method with_repeats(int count) const { return {inputs, count, time_limit, {}, {}, burst, patience}; }

    /// As a record states it.
    Sampling sampling() const {
        return {inputs, repeats, precision, is_open_ended() ? std::optional(budget()) : std::nullopt,
                burst != Sampling::kUsualBurst ? std::optional(burst) : std::nullopt};
    }
};

}  // namespace ecbench
