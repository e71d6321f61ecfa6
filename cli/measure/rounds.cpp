#include "cli/measure/rounds.hpp"

#include <cmath>
#include <numeric>

#include "algos/isa/processor.hpp"
#include "cli/measure/entrant.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

double layout_error_of(const Outcome& a, const Outcome& b) {
    return layout_error(a.spec.threads() > 1 || b.spec.threads() > 1);
}

BurstPlan plan_for(const std::vector<Entrant>& entrants, const Method& method) {
    double sum_ns = 0;
    for (const Entrant& entrant : entrants) sum_ns += entrant.is_timed() ? entrant.call_ns() : 0;
    return {method, sum_ns / static_cast<double>(std::ranges::count_if(entrants, &Entrant::is_timed))};
}

/// The stretches of one group, in the order of its rounds.
class Sitting {
public:
    Sitting(std::vector<Entrant>& entrants, const Method& method, Word seed, Bench& bench)
        : entrants_(entrants),
          method_(method),
          bench_(bench),
          plan_(plan_for(entrants, method)),
          random_(seed, "rounds"),
          order_(entrants.size()) {
        std::iota(order_.begin(), order_.end(), 0);
    }

    void take_rounds(const Baselines& baselines, const std::function<void(double)>& progress) {
        // Each look at the intervals is a chance to stop on a lucky one, so the looks are few.
        for (int next_look = kEnoughSamples; std::ranges::any_of(entrants_, &Entrant::is_timed);) {
            const double done = fraction_done();
            progress(std::min(done, 1.0));
            if (done >= 1) return;
            if (method_.precision && rounds() >= next_look) {
                make_up();
                if (is_precise(baselines)) return;
                next_look += next_look / 2;
            }
            for (int stretch = 0; stretch < plan_.stretches_per_round(); ++stretch)
                stretches_.push_back(take_stretch(stretch));
        }
    }

    /// Leaves the samples in the outcomes.
    void make_up() {
        const double before = seconds();
        const double patience = method_.patience_after(before - making_up_) - making_up_;
        // Making up must not carry a case past its time limit.
        const double end = std::min(before + patience, 0.8 * method_.time_limit);
        set_aside_ += bench_.calm.make_up(stretches_, [&](std::size_t index, int threads) {
            return await_calm(threads, end)
                       ? std::optional(take_stretch(static_cast<int>(index % plan_.stretches_per_round())))
                       : std::nullopt;
        });
        making_up_ += seconds() - before;
        for (std::size_t place = 0; place < entrants_.size(); ++place) {
            if (entrants_[place].is_timed()) hand_over(place, entrants_[place].outcome());
        }
    }

private:
    double seconds() const { return static_cast<double>(now_ns() - start_ns_) / 1e9; }
    int rounds() const { return static_cast<int>(stretches_.size() / plan_.stretches_per_round()); }

    double fraction_done() const {
        if (!method_.is_open_ended()) return 1.0 * rounds() / method_.repeats;
        constexpr double kMostSamples = 1e6;
        const double budget =
            std::min(method_.budget() * static_cast<double>(entrants_.size()), method_.time_limit / 2);
        const double spent =
            std::max((seconds() - making_up_) / budget, rounds() * (method_.inputs / kMostSamples));
        return std::min(spent, 1.0 * rounds() / kLeastRounds);
    }

    Stretch take_stretch(int place_in_round) {
        Stretch stretch(entrants_.size());
        random_.shuffle(std::span(order_));
        for (const std::size_t i : order_)
            stretch[i] = entrants_[i].take_burst(bench_.timer, plan_, place_in_round);
        bench_.calm.learn(stretch);
        return stretch;
    }

    /// Returns false if the time runs out first.
    bool await_calm(int threads, double end_seconds) {
        while (seconds() < end_seconds) {
            const ProbeReading reading = bench_.timer.probe().read(threads);
            if (bench_.calm.holds(reading)) return true;
        }
        return false;
    }

    bool is_precise(const Baselines& baselines) const {
        for (std::size_t i = 0; i < entrants_.size(); ++i) {
            const Outcome& own = entrants_[i].outcome();
            if (!own.timed()) continue;
            const Outcome* other =
                i < baselines.size() && baselines[i] >= 0 ? &entrants_[baselines[i]].outcome() : nullptr;
            const bool paired = other != nullptr && other->timed();
            const Estimate result = paired ? own.speedup_over(*other) : summarize(own.samples).median;
            const bool at_its_best = paired && result.uncertainty() < 1.05 * layout_error_of(own, *other);
            if (!method_.is_precise(result) && !at_its_best) return false;
        }
        return true;
    }

    void hand_over(std::size_t place, Outcome& outcome) const {
        outcome.samples.clear();
        outcome.gigahertz.clear();
        outcome.pace_ns.clear();
        outcome.disturbed_rounds = 0;
        for (std::span rest(stretches_); !rest.empty(); rest = rest.subspan(plan_.stretches_per_round())) {
            std::vector<double>& samples = outcome.samples.emplace_back();
            bool calm = true;
            for (const Stretch& stretch : rest.first(plan_.stretches_per_round())) {
                append(samples, stretch[place].times_ns);
                calm = calm && bench_.calm.holds(stretch[place]);
            }
            outcome.gigahertz.push_back(rest.front()[place].gigahertz);
            outcome.pace_ns.push_back(rest.front()[place].pace_ns);
            outcome.disturbed_rounds += calm ? 0 : 1;
        }
        double rescues = 0;
        for (const Stretch& stretch : stretches_) rescues += stretch[place].rescues;
        if (outcome.details.rescue_rate)
            outcome.details.rescue_rate = rescues / rounds() / method_.inputs / outcome.operations_per_call;
        if (const int threads = probed_threads(outcome.spec); threads > 0)
            outcome.calm = calm_of(place, threads);
    }

    CalmFacts calm_of(std::size_t place, int threads) const {
        CalmFacts facts{static_cast<int>(stretches_.size()), set_aside_,
                        static_cast<int>(bench_.calm.count_disturbed(stretches_, place))};
        const auto round_trip = [&](const Stretch& stretch) {
            return stretch[place].readings.back().round_trip_ns;
        };
        if (threads > 1) facts.round_trip_ns = median(mapped(stretches_, round_trip));
        return facts;
    }

    std::vector<Entrant>& entrants_;
    const Method& method_;
    Bench& bench_;
    BurstPlan plan_;
    Random random_;
    std::vector<std::size_t> order_;
    std::int64_t start_ns_ = now_ns();
    std::vector<Stretch> stretches_;
    int set_aside_ = 0;
    double making_up_ = 0;  ///< Seconds.
};

}  // namespace

void Outcome::members(Archive& a) {
    a("unavailable", spec.unavailable);
    ECBENCH_MEMBERS(status, reason, checked, operations_per_call, samples, gigahertz, pace_ns, calm,
                    disturbed_rounds, details, warnings);
}

Estimate Outcome::speedup_over(const Outcome& other) const {
    const Estimate calls = paired_ratio(other.samples, samples).widened(layout_error_of(*this, other));
    return calls / (1.0 * other.operations_per_call / operations_per_call);
}

std::vector<Outcome> Rounds::run(std::span<const Case> cases, const Baselines& baselines,
                                 const std::function<void(double)>& progress) {
    const ScopedPin pin;
    std::vector<Outcome> outcomes = mapped(cases, [](const Case& spec) { return Outcome{spec}; });
    std::vector<Entrant> entrants;
    const double checking = 1.0 / (method_.repeats + 1);
    for (Outcome& outcome : outcomes) {
        progress(checking * static_cast<double>(entrants.size()) / static_cast<double>(cases.size()));
        entrants.emplace_back(static_cast<int>(entrants.size()), outcome, workloads_, method_);
    }
    // An emulator's times say nothing of any processor, so there the results are only checked.
    if (!emulated() && std::ranges::any_of(entrants, &Entrant::is_timed)) {
        Sitting sitting(entrants, method_, seed_, bench_);
        sitting.take_rounds(baselines,
                            [&](double fraction) { progress(std::lerp(checking, 1.0, fraction)); });
        sitting.make_up();
    }
    for (Entrant& entrant : entrants) {
        entrant.outcome().checked *= 1 + entrant.outcome().samples.size();
        entrant.finish(workloads_);
    }
    return outcomes;
}

}  // namespace ecbench
