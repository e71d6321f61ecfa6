#include "cli/measure/outcome.hpp"

namespace ecbench {

void Outcome::members(Archive& a) {
    a("unavailable", spec.unavailable);
    ECBENCH_MEMBERS(status, reason, checked, operations_per_call, samples, calm_mask, calm, gigahertz,
                    running_share, pace_ns, details, warnings);
}

std::optional<Estimate> Outcome::speedup_over(const Outcome& other) const {
    const std::optional<Estimate> calls =
        calm_ratio(other.samples, samples, calm_in_both(calm_mask, other.calm_mask));
    if (!calls) return std::nullopt;
    return calls->widened(layout_error(spec.threads() > 1 || other.spec.threads() > 1)) /
           (1.0 * other.operations_per_call / operations_per_call);
}

double Outcome::rough_speedup_over(const Outcome& other) const {
    if (const std::optional<Estimate> speedup = speedup_over(other)) return speedup->value;
    return paired_ratio(other.samples, samples).value * operations_per_call / other.operations_per_call;
}

void Outcome::add_earlier(const Record& record) {
    if (const auto earlier = record.rescues(), own = details.rescues(); earlier && own) {
        const double before = calm_rounds(record.calm_mask);
        const double all = before + calm_rounds(calm_mask);
        details.set_rescues(pooled(*earlier, *own, all > 0 ? before / all : 0.5));
    }
    samples.insert(samples.begin(), record.samples_ns.begin(), record.samples_ns.end());
    calm_mask.insert(calm_mask.begin(), record.calm_mask.begin(), record.calm_mask.end());
    pace_ns.insert(pace_ns.begin(), record.pace_ns.begin(), record.pace_ns.end());
    checked += record.checked;
    if (calm && record.calm) calm->set_aside += record.calm->set_aside;
}

}  // namespace ecbench
