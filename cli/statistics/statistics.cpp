#include "cli/statistics/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "algos/base/lists.hpp"

namespace ecbench {
namespace {

constexpr double kNormal95 = 1.96;

double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::vector<double> flatten(const Samples& samples) {
    std::vector<double> all;
    for (const auto& round : samples) append(all, round);
    return all;
}

/// Samples within a round share its clock speed and its neighbours, so they are not independent. The rounds'
/// medians are the units; with one round there is nothing better than its samples.
std::vector<double> units_of(const Samples& samples) {
    return samples.size() == 1 ? samples.front() : mapped(samples, median);
}

/// How many values to drop from each end of n so that the rest covers the median with 95% or more, whatever
/// the distribution: the largest k with P(Binomial(n, 1/2) <= k) <= 2.5%. Negative below six values.
int ranks_to_drop(std::size_t n) {
    double log_term = -static_cast<double>(n) * std::log(2.0);
    double tail = 0;
    for (int k = 0;; ++k) {
        tail += std::exp(log_term);
        if (tail > 0.025) return k - 1;
        log_term += std::log(static_cast<double>(n - k) / (k + 1));
    }
}

/// The interval lies around `value` as that of the units' median does around it.
Estimate estimate(double value, std::vector<double> units) {
    std::sort(units.begin(), units.end());
    if (units.front() == units.back()) return {value};
    if (const int drop = ranks_to_drop(units.size()); drop >= 0) {
        const double scale = value / median(units);
        return {value, {{scale * units[drop], scale * units[units.size() - 1 - drop]}}};
    }
    // Student's t on the logarithms, for 1 to 4 degrees of freedom.
    constexpr std::array kStudent{12.706, 4.303, 3.182, 2.776};
    for (double& unit : units) unit = std::log(unit);
    const double centre = mean(units);
    for (double& unit : units) unit = (unit - centre) * (unit - centre);
    const std::size_t freedom = units.size() - 1;
    const double factor =
        std::exp(kStudent.at(freedom - 1) * std::sqrt(mean(units) / static_cast<double>(freedom)));
    return {value, {{value / factor, value * factor}}};
}

}  // namespace

Estimate Estimate::operator/(double divisor) const {
    if (!ci95) return {value / divisor};
    return {value / divisor, {{(*ci95)[0] / divisor, (*ci95)[1] / divisor}}};
}

double Estimate::uncertainty() const {
    return ci95 ? std::max(value - (*ci95)[0], (*ci95)[1] - value) / value : 0;
}

Estimate Estimate::widened(double fraction) const {
    if (!ci95 || value == 0) return *this;
    const Interval own = *ci95;
    const auto reach = [&](double end) { return std::exp(std::hypot(std::log(end / value), fraction)); };
    return {value, {{value / reach(own.front()), value * reach(own.back())}}};
}

double quantile(std::vector<double> values, double fraction) {
    const double rank = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin(), below, values.end());
    if (below + 1 == values.end()) return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), rank - std::floor(rank));
}

Summary summarize(const Samples& samples) {
    const std::vector<double> all = flatten(samples);
    return {.median = estimate(median(all), units_of(samples)),
            .min = *std::ranges::min_element(all),
            .p99 = quantile(all, 0.99)};
}

double mean_of_minima(const Samples& samples) {
    std::vector<double> minima = samples.front();
    for (const auto& round : samples) {
        for (std::size_t i = 0; i < minima.size(); ++i) minima[i] = std::min(minima[i], round[i]);
    }
    return mean(minima);
}

Estimate median_with_interval(const std::vector<double>& values) {
    return estimate(median(values), values);
}

Estimate paired_ratio(const Samples& numerator, const Samples& denominator) {
    Samples quotients = numerator;
    for (std::size_t round = 0; round < quotients.size(); ++round)
        std::ranges::transform(numerator[round], denominator.at(round), quotients[round].begin(),
                               std::divides());
    return median_with_interval(units_of(quotients));
}

Estimate ratio_of_medians(const Samples& numerator, const Samples& denominator) {
    std::vector<double> ratios = units_of(numerator);
    const std::vector<double> below = units_of(denominator);
    for (std::size_t i = 0; i < ratios.size(); ++i) ratios[i] /= below.at(i);
    return estimate(median(flatten(numerator)) / median(flatten(denominator)), ratios);
}

Estimate Rate::estimate() const {
    const double margin = kNormal95 * kNormal95 / std::max(1.0, trials);
    const double reach = std::sqrt(margin * value * (1 - value) + margin * margin / 4);
    return {value,
            {{std::max(0.0, value + margin / 2 - reach) / (1 + margin),
              (value + margin / 2 + reach) / (1 + margin)}}};
}

Rate pooled(const Rate& a, const Rate& b, double share_of_a) {
    const auto variance = [](const Rate& part, double share) {
        return share * share / std::max(1.0, part.trials);
    };
    return {std::lerp(b.value, a.value, share_of_a),
            1 / (variance(a, share_of_a) + variance(b, 1 - share_of_a))};
}

Rate rate_of(const Samples& samples) {
    const std::vector<double> all = flatten(samples);
    const Rate independent{mean(all), static_cast<double>(all.size())};
    double squares = 0;
    for (const auto& round : samples) {
        const double weight = static_cast<double>(round.size()) / independent.trials;
        squares += std::pow(weight * (mean(round) - independent.value), 2);
    }
    if (squares == 0) return independent;
    const auto freedom = static_cast<double>(samples.size() - 1);
    const double variance = squares * (freedom + 1) / freedom;
    // Student's t, within 1% from four degrees of freedom on.
    const double student = kNormal95 + 2.4 / freedom + 3 / (freedom * freedom);
    const double trials = independent.value * (1 - independent.value) / variance;
    return {independent.value, std::min(independent.trials, trials * std::pow(kNormal95 / student, 2))};
}

}  // namespace ecbench
