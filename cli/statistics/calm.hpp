// Tells calm stretches from disturbed ones by the probe's readings alone, and makes up for the disturbed.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "cli/text/archive.hpp"

namespace ecbench {

/// What the probe found on the cores of that many threads.
struct ProbeReading {
    int threads = 1;
    double additions = 0;  ///< The time of a loop, over that of a dependent chain: the clock rate cancels.
    double loads = 0;
    double round_trip_ns = 0;  ///< To the other cores, if there are any.
    bool crowded = false;      ///< Whether another task wanted one of the cores.

    void members(Archive& a) { ECBENCH_MEMBERS(threads, additions, loads, round_trip_ns, crowded); }
};

/// The timed calls of one case that follow each other.
struct Burst {
    std::vector<double> times_ns{};
    std::vector<ProbeReading> readings{};  ///< From before and after them. None if the case is not judged.
    double rescues = 0;
    double gigahertz = 0;  ///< These two are read once in a round.
    double pace_ns = 0;

    void members(Archive& a) { ECBENCH_MEMBERS(times_ns, readings); }
};

/// A burst of each case, on the same inputs. That of a case which is not timed is empty.
using Stretch = std::vector<Burst>;

/// Knows how this machine reads when nothing disturbs it: as in the best hundredth of all readings so far. So
/// a reading that passed may fail later, when better ones have come.
class Calm {
public:
    /// A case with more of its bursts disturbed has had no calm. Fewer hardly move a median.
    static constexpr double kMostDisturbed = 0.25;

    void learn(const ProbeReading& reading);
    void learn(const Stretch& stretch);
    bool holds(const ProbeReading& reading) const;
    bool holds(const Burst& burst) const;

    /// Of the bursts of one case.
    std::size_t count_disturbed(const std::vector<Stretch>& stretches, std::size_t place) const;

    /// Takes the stretch with that index again, once the cores of that many threads are calm. None if the
    /// budget is spent.
    using Retake = std::function<std::optional<Stretch>(std::size_t index, int threads)>;
    /// Replaces stretches by calmer ones, until each case is nearly free of disturbed bursts. Returns how
    /// many stretches were set aside.
    int make_up(std::vector<Stretch>& stretches, const Retake& retake) const;

private:
    class Best {
    public:
        void add(double value);
        /// Infinite without values.
        double value() const;

    private:
        std::map<int, std::size_t> counts_;  ///< By logarithm.
        std::size_t total_ = 0;
    };

    bool cores_are_free(const ProbeReading& reading) const;

    Best additions_;
    Best loads_;
    std::map<int, Best> round_trips_;  ///< By threads.
};

}  // namespace ecbench
