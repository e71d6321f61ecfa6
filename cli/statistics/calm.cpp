#include "cli/statistics/calm.hpp"

#include <cmath>

namespace ecbench {
namespace {

/// Calm readings of a loop lie within 8% of each other, and a core's other thread adds 16% or more to one of
/// the loops.
constexpr double kLoopTolerance = 1.12;
/// Within one cache, round trips differ by up to 1.7 times. Between two caches they take five times as long.
constexpr double kRoundTripTolerance = 3;
constexpr double kStepsPerLogarithm = 200;

double tolerance(int kind) {
    return kind <= Calm::kLoads ? kLoopTolerance : kRoundTripTolerance;
}

}  // namespace

void Calm::learn(int kind, double value) {
    Readings& readings = kinds_[kind];
    ++readings.counts[static_cast<int>(std::ceil(kStepsPerLogarithm * std::log(value)))];
    ++readings.total;
    // Not the very least: a change of the clock rate within a reading can make it look too good.
    const std::size_t rank = std::min(readings.total, std::max<std::size_t>(3, readings.total / 1000));
    std::size_t seen = 0;
    for (auto step = readings.counts.begin(); seen < rank; seen += (step++)->second)
        readings.best = std::exp(step->first / kStepsPerLogarithm);
}

void Calm::learn(const ProbeReading& reading) {
    learn(kAdditions, reading.additions);
    learn(kLoads, reading.loads);
    if (reading.overlap > 0) learn(kOverlap, reading.overlap);
    // Two threads of one core reach each other faster than two cores can. A long call has no round trip.
    if (reading.threads > 1 && reading.round_trip_ns > 0 && cores_are_free(reading))
        learn(reading.threads, reading.round_trip_ns);
}

void Calm::learn(const Stretch& stretch) {
    for (const Burst& burst : stretch) {
        for (const ProbeReading& reading : burst.readings) learn(reading);
    }
}

void Calm::assume(int kind, double best) {
    kinds_[kind].assumed = std::min(kinds_[kind].assumed, best);
}

std::map<int, double> Calm::confirmed() const {
    std::map<int, double> bests;
    for (const auto& [kind, readings] : kinds_) {
        const std::size_t enough = kind <= kLoads ? 5000 : 100;
        if (readings.total >= enough && is_near_best(kind, readings.best)) bests[kind] = readings.best;
    }
    return bests;
}

bool Calm::is_near_best(int kind, double value) const {
    const auto found = kinds_.find(kind);
    return found == kinds_.end() ||
           value <= tolerance(kind) * std::min(found->second.best, found->second.assumed);
}

bool Calm::cores_are_free(const ProbeReading& reading) const {
    return !reading.crowded && is_near_best(kAdditions, reading.additions) &&
           is_near_best(kLoads, reading.loads) && is_near_best(kOverlap, reading.overlap);
}

bool Calm::cores_are_close(const ProbeReading& reading) const {
    return reading.threads < 2 || is_near_best(reading.threads, reading.round_trip_ns);
}

bool Calm::holds(const ProbeReading& reading) const {
    return cores_are_free(reading) && cores_are_close(reading);
}

bool Calm::holds(const Burst& burst) const {
    return std::ranges::all_of(burst.readings,
                               [this](const ProbeReading& reading) { return holds(reading); });
}

bool clocks_differ(const std::vector<std::vector<double>>& gigahertz) {
    double lowest = HUGE_VAL;
    double highest = 0;
    for (const std::vector<double>& rates : gigahertz) {
        if (rates.empty()) continue;
        lowest = std::min(lowest, std::ranges::max(rates));
        highest = std::max(highest, std::ranges::min(rates));
    }
    return lowest < 0.96 * highest;
}

}  // namespace ecbench
