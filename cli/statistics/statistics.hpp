// Statistics of timing samples. docs/method.md gives the reasons.
#pragma once

#include <array>
#include <optional>
#include <vector>

namespace ecbench {

/// Nanoseconds per call: samples[round][input].
using Samples = std::vector<std::vector<double>>;

using Interval = std::array<double, 2>;

struct Estimate {
    double value = 0;
    /// None if there is one sample or no spread.
    std::optional<Interval> ci95{};

    Estimate operator/(double divisor) const;
    /// The larger side of the interval, as a fraction of the value.
    double uncertainty() const;
    /// With a further error, of that fraction at 95%, which the samples could not show.
    Estimate widened(double fraction) const;
};

struct Summary {
    Estimate median;
    double min = 0;
    double p99 = 0;
};

/// Interpolates between ranks. `values` is not empty.
double quantile(std::vector<double> values, double fraction);
inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

Summary summarize(const Samples& samples);

/// Robert's statistic: each input's best time, averaged.
double mean_of_minima(const Samples& samples);

/// An interval that assumes no distribution needs that many independent values.
inline constexpr int kLeastRounds = 6;

/// Of independent, positive values.
Estimate median_with_interval(const std::vector<double>& values);

/// For two cases that ran in the same stretches. Each call is divided by the other's on the same input. Each
/// round gives the median of those quotients, and the rounds give their median and its interval.
Estimate paired_ratio(const Samples& numerator, const Samples& denominator);

/// What stands for that in records without `pairing`, whose cases took turns of a whole round.
Estimate ratio_of_medians(const Samples& numerator, const Samples& denominator);

/// The mean of values from 0 to 1, such as whether each call failed.
struct Rate {
    double value = 0;
    /// The independent trials that would be as precise: fewer than were made, if failures come in spells.
    double trials = 0;

    /// With Wilson's interval.
    Estimate estimate() const;
};

/// The trials are Korn and Graubard's effective sample size, with the rounds as clusters.
Rate rate_of(const Samples& samples);
/// Of two independent samples together, of which the first has that share of the values.
Rate pooled(const Rate& a, const Rate& b, double share_of_a);

/// The times with the fixed secret, and with random ones.
using ClassTimes = std::array<std::vector<double>, 2>;

/// dudect's bound on |t|.
inline constexpr double kLeakThreshold = 10;

/// Positive if the fixed class is slower. 0 if a class has fewer than two
/// times.
double welch_t(const ClassTimes& times);

/// The t of largest size, over all the times and over the fastest 90%, 70% and 50% of them. Interruptions
/// only ever add time, and their long tail would hide a small difference.
double cropped_welch_t(const ClassTimes& times);

}  // namespace ecbench
