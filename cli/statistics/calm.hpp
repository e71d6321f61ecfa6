// Tells calm stretches from disturbed ones by the probe's readings alone.
#pragma once

#include <cmath>
#include <map>
#include <vector>

#include "cli/text/archive.hpp"

namespace ecbench {

/// What the probe found on the cores of that many threads.
struct ProbeReading {
    int threads = 1;
    double additions = 0;  ///< The time of a loop, over that of a dependent chain: the clock rate cancels.
    double loads = 0;
    double round_trip_ns = 0;  ///< To the other cores, if there are any and it was measured.
    bool crowded = false;      ///< Whether another task wanted one of the cores.
    double overlap = 0;        ///< A third loop. It is 0 if `ab` got the reading from a build without it.

    void members(Archive& a) { ECBENCH_MEMBERS(threads, additions, loads, round_trip_ns, crowded, overlap); }
};

/// The timed calls of one case that follow each other.
struct Burst {
    std::vector<double> times_ns{};
    std::vector<ProbeReading> readings{};  ///< From around them, or during long ones. None without a probe.
    /// Of the time of the median call, the share for which the thread was not waiting for its core.
    double running_share = 1;
    double rescues = 0;
    double gigahertz = 0;  ///< These two are read once in a round.
    double pace_ns = 0;

    void members(Archive& a) {
        ECBENCH_MEMBERS(times_ns, readings);
        a.optional("rescues", rescues);
    }
};

/// A burst of each case, on the same inputs. That of a case which is not timed is empty.
using Stretch = std::vector<Burst>;

/// The least of each kind of reading, in a machine's quietest moments.
class Calm {
public:
    /// A kind of reading: one of these, or from 2 up the round trip among that many threads.
    enum Kind { kOverlap = -1, kAdditions, kLoads };

    void learn(const ProbeReading& reading);
    void learn(const Stretch& stretch);
    /// A best reading that is known from elsewhere.
    void assume(int kind, double best);
    /// For each kind of which it has learnt enough readings: their best, if that was near the best known.
    std::map<int, double> confirmed() const;

    /// Whether it is near the best. So a reading that passed may fail later, when better ones have come.
    bool holds(const ProbeReading& reading) const;
    bool holds(const Burst& burst) const;
    /// The part of that which concerns the round trip.
    bool cores_are_close(const ProbeReading& reading) const;

private:
    struct Readings {
        std::map<int, std::size_t> counts;  ///< By logarithm.
        std::size_t total = 0;
        double best = HUGE_VAL;
        double assumed = HUGE_VAL;
    };

    void learn(int kind, double value);
    bool is_near_best(int kind, double value) const;
    bool cores_are_free(const ProbeReading& reading) const;

    std::map<int, Readings> kinds_;
};

/// From a few readings of the clock rate after each case's calls: whether one case always leaves the clock
/// lower than another does.
bool clocks_differ(const std::vector<std::vector<double>>& gigahertz);

}  // namespace ecbench
