#include "cli/statistics/calm.hpp"

#include <cmath>

namespace ecbench {
namespace {

/// Calm readings of a loop lie within 8% of each other, and a core's other thread adds 16% or more.
constexpr double kLoopTolerance = 1.12;
/// Within one cache, round trips differ by up to 1.7 times. Between two caches they take five times as long.
constexpr double kRoundTripTolerance = 3;
constexpr double kStepsPerLogarithm = 200;
/// No time is spent on making up for so few disturbed bursts.
constexpr double kNegligibleShare = 0.05;

int threads_of(const Burst& burst) {
    return burst.readings.empty() ? 0 : burst.readings.back().threads;
}

}  // namespace

void Calm::Best::add(double value) {
    ++counts_[static_cast<int>(std::ceil(kStepsPerLogarithm * std::log(value)))];
    ++total_;
}

double Calm::Best::value() const {
    // Not the very least: a change of the clock rate within a reading can make it look too good.
    const std::size_t rank = std::min(total_, std::max<std::size_t>(3, total_ / 100));
    std::size_t seen = 0;
    for (const auto& [step, count] : counts_) {
        seen += count;
        if (seen >= rank) return std::exp(step / kStepsPerLogarithm);
    }
    return HUGE_VAL;
}

void Calm::learn(const ProbeReading& reading) {
    additions_.add(reading.additions);
    loads_.add(reading.loads);
    // Two threads of one core reach each other faster than two cores can.
    if (reading.threads > 1 && cores_are_free(reading))
        round_trips_[reading.threads].add(reading.round_trip_ns);
}

void Calm::learn(const Stretch& stretch) {
    for (const Burst& burst : stretch) {
        for (const ProbeReading& reading : burst.readings) learn(reading);
    }
}

bool Calm::cores_are_free(const ProbeReading& reading) const {
    return !reading.crowded && reading.additions <= kLoopTolerance * additions_.value() &&
           reading.loads <= kLoopTolerance * loads_.value();
}

bool Calm::holds(const ProbeReading& reading) const {
    const auto best = round_trips_.find(reading.threads);
    return cores_are_free(reading) && (best == round_trips_.end() ||
                                       reading.round_trip_ns <= kRoundTripTolerance * best->second.value());
}

bool Calm::holds(const Burst& burst) const {
    return std::ranges::all_of(burst.readings,
                               [this](const ProbeReading& reading) { return holds(reading); });
}

std::size_t Calm::count_disturbed(const std::vector<Stretch>& stretches, std::size_t place) const {
    return std::ranges::count_if(stretches, [&](const Stretch& stretch) { return !holds(stretch[place]); });
}

int Calm::make_up(std::vector<Stretch>& stretches, const Retake& retake) const {
    const auto disturbance = [this](const Stretch& stretch) {
        return std::ranges::count_if(stretch, [this](const Burst& burst) { return !holds(burst); });
    };
    for (int set_aside = 0;;) {
        // Cases with few threads come first, since calm on more cores may never come.
        std::map<int, std::vector<std::size_t>> wanting;
        for (std::size_t place = 0; place < stretches.front().size(); ++place) {
            if (static_cast<double>(count_disturbed(stretches, place)) >
                kNegligibleShare * static_cast<double>(stretches.size()))
                wanting[threads_of(stretches.front()[place])].push_back(place);
        }
        if (wanting.empty()) return set_aside;
        const auto& [threads, places] = *wanting.begin();
        for (std::size_t index = 0; index < stretches.size(); ++index) {
            Stretch& old = stretches[index];
            if (std::ranges::all_of(places, [&](std::size_t place) { return holds(old[place]); })) continue;
            std::optional<Stretch> again = retake(index, threads);
            if (!again) return set_aside;
            ++set_aside;
            if (disturbance(*again) < disturbance(old)) old = std::move(*again);
        }
    }
}

}  // namespace ecbench
