#include "cli/measure/schedule.hpp"

#include <cmath>
#include <numeric>

#include "algos/isa/processor.hpp"
#include "cli/measure/events.hpp"
#include "cli/system/sandbox.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// These do in place of Method::kWantedStretches, once a quarter of the patience has gone.
constexpr std::size_t kEnoughStretches = 12;

/// A case's own code counts towards its time limit, as the step of the Sandbox that is its place in the
/// group. The reference does not.
class Schedule {
public:
    Schedule(std::span<const Case> cases, const Method& method, Workloads& workloads, TimingState& state)
        : cases_(cases),
          method_(method),
          workloads_(workloads),
          state_(state),
          outcomes_(mapped(cases, [](const Case& spec) { return Outcome{spec}; })),
          prepared_(cases.size()),
          set_ups_(cases.size()),
          call_ns_(cases.size()),
          best_call_ns_(cases.size()),
          random_(workloads.seed(), "rounds") {}

    std::vector<Outcome> run(const Baselines& baselines) {
        for (int place = 0; place < size(); ++place) {
            Sandbox::report_progress(checking_share() * place / size());
            attempt(place, [&] { prepare(place); });
        }
        // An emulator's times say nothing of any processor, so there the results are only checked.
        if (!emulated() && !timed_places().empty()) {
            plan_bursts();
            take_rounds(baselines);
            wait_for_calm();
            hand_over();
        }
        for (int place = 0; place < size(); ++place) {
            outcomes_[place].checked *= 1 + outcomes_[place].samples.size();
            attempt(place, [&] { describe(place); });
            release(place);
        }
        remember(state_.calm);
        return std::move(outcomes_);
    }

private:
    int size() const { return static_cast<int>(outcomes_.size()); }
    double checking_share() const { return 1.0 / (method_.repeats + 1); }
    double seconds() const { return static_cast<double>(now_ns() - start_ns_) / 1e9; }
    int rounds() const { return static_cast<int>(stretches_.size() / plan_->stretches_per_round()); }
    int threads_of(int place) const { return probed_threads(outcomes_[place].spec); }

    bool is_timed(int place) const {
        return outcomes_[place].status == Status::kOk && outcomes_[place].spec.measure == Measure::kTime;
    }

    std::vector<int> timed_places() const {
        std::vector<int> places(size());
        std::iota(places.begin(), places.end(), 0);
        std::erase_if(places, [this](int place) { return !is_timed(place); });
        return places;
    }

    /// Does nothing once the case has ended.
    void attempt(int place, const std::function<void()>& work) {
        Outcome& outcome = outcomes_[place];
        if (outcome.status != Status::kOk) return;
        const auto end = [&](Status status, std::string_view cause) {
            outcome.status = status;
            outcome.reason = cause;
            release(place);
        };
        try {
            work();
        } catch (const WrongResult& cause) {
            end(Status::kWrong, cause.what());
        } catch (const ProcessSpoilt& cause) {
            Sandbox::abandon(place, cause.what());
            end(Status::kFailed, cause.what());
        } catch (const Inapplicable& cause) {
            end(Status::kSkipped, cause.what());
        } catch (const Unavailable& cause) {
            outcome.spec.unavailable = true;
            end(Status::kSkipped, cause.what());
        } catch (const std::bad_alloc&) {
            end(Status::kFailed, fmt::format("there is not enough memory for inputs={} with batch={}",
                                             method_.inputs, outcome.spec.batch));
        } catch (const std::exception& cause) {
            end(Status::kFailed, cause.what());
        }
    }

    void release(int place) {
        const Sandbox::Step own(place, Sandbox::Step::kEvenIfLate);
        prepared_[place].reset();
    }

    void set_up(int place) {
        const auto open_choices = [](const Case& spec) {
            return std::ranges::count(spec.settings.entries(), std::optional<int>(), &Settings::Entry::value);
        };
        Case& spec = outcomes_[place].spec = cases_[place];
        Problems& problems = workloads_.of(spec);
        const bool probed = threads_of(place) > 0;
        const ProbeReading before = probed ? read_probe(1) : ProbeReading{};
        const Sandbox::Step own(place);
        prepared_[place] = std::make_unique<TimedCase>(spec, problems, method_);
        if (probed && open_choices(spec) < open_choices(cases_[place]))
            set_ups_[place].readings = {before, read_probe(1)};
    }

    /// Checks the case on every input. That also has the reference compute its answers, which must not happen
    /// between timed calls.
    void prepare(int place) {
        Outcome& outcome = outcomes_[place];
        set_up(place);
        TimedCase& timed = *prepared_[place];
        outcome.operations_per_call = timed.operations_per_call();
        std::vector<double> times;
        for (int input = 0; input < method_.inputs; ++input) {
            times.push_back(timed.time_call(place, input));
            outcome.checked += timed.check();
        }
        // Beside another task, most calls that start a thread wait for a whole time slice.
        call_ns_[place] = quantile(times, 0.1);
        if (timed.rescues() && is_timed(place)) outcome.details.rescue_rate = 0;
        const Sandbox::Step own(place);
        timed.rest();
    }

    /// Empty if the case has ended.
    Burst take_burst(int place, int stretch, double warm_up_ns) {
        Burst burst;
        attempt(place, [&] {
            burst = state_.timer.take(
                *prepared_[place],
                {place, threads_of(place), plan_->first_input(stretch), plan_->first_input(stretch + 1),
                 warm_up_ns, call_ns_[place], stretch == 0, &state_.calm, best_call_ns_[place]},
                [&](int /*input*/) { prepared_[place]->check(); });
            double& best = best_call_ns_[place];
            if (state_.calm.holds(burst)) best = std::min(best > 0 ? best : HUGE_VAL, median(burst.times_ns));
        });
        return burst;
    }

    void plan_bursts() {
        const std::vector<int> places = timed_places();
        double sum_ns = 0;
        for (const int place : places) sum_ns += call_ns_[place];
        plan_.emplace(method_, sum_ns / static_cast<double>(places.size()));

        std::vector<std::vector<double>> gigahertz(size());
        for (int tries = 0; tries < 3 && places.size() > 1; ++tries) {
            for (const int place : places) {
                if (threads_of(place) == 0 || !is_timed(place)) continue;
                // The warm-up of a longer call outlasts a lowered clock, but it may lower the next case's.
                const bool is_short = call_ns_[place] < BurstPlan::kClockSettlesNs;
                if (is_short || tries == 0)
                    gigahertz[place].push_back(
                        take_burst(place, 0, is_short ? BurstPlan::kClockSettlesNs : 0).gigahertz);
            }
        }
        clocks_differ_ = clocks_differ(gigahertz);
        if (clocks_differ_) plan_->let_clock_settle();
        start_ns_ = now_ns();
    }

    /// The cases at the places in `patient` each wait for calm, until that many seconds have passed.
    void take_stretch(const std::vector<int>& patient = {}, double end = 0) {
        const auto in_round = static_cast<int>(stretches_.size() % plan_->stretches_per_round());
        std::vector<int> order = timed_places();
        random_.shuffle(std::span(order));
        Stretch stretch(size());
        for (const int place : order) {
            if (contains(patient, place))
                state_.timer.probe().wait_for_calm(state_.calm, threads_of(place), end - seconds());
            if (!state_.calm.holds(set_ups_[place]) && is_calm(1)) attempt(place, [&] { set_up(place); });
            stretch[place] = take_burst(place, in_round, plan_->warm_up_ns(call_ns_[place]));
        }
        state_.calm.learn(stretch);
        // A choice that was measured on a disturbed core suits no calm one, and spoils the bursts that use
        // it.
        for (const int place : order) {
            const std::vector<ProbeReading>& earlier = set_ups_[place].readings;
            stretch[place].readings.insert(stretch[place].readings.begin(), earlier.begin(), earlier.end());
        }
        stretches_.push_back(std::move(stretch));
    }

    ProbeReading read_probe(int threads) {
        const ProbeReading reading = state_.timer.probe().read(threads);
        state_.calm.learn(reading);
        return reading;
    }

    bool is_calm(int threads) {
        return threads == 0 || !probe_is_on() || state_.calm.holds(read_probe(threads));
    }

    double fraction_done() const {
        if (!method_.is_open_ended()) return 1.0 * rounds() / method_.repeats;
        constexpr double kMostSamples = 1e6;
        const double budget = std::min(method_.budget() * size(), method_.time_limit / 2);
        const double spent = std::max(seconds() / budget, rounds() * (method_.inputs / kMostSamples));
        return std::min(spent, 1.0 * rounds() / kLeastRounds);
    }

    void take_rounds(const Baselines& baselines) {
        // Each look at the intervals is a chance to stop on a lucky one, so the looks are few.
        for (int next_look = kEnoughSamples; !timed_places().empty() && fraction_done() < 1;) {
            Sandbox::report_progress(std::lerp(checking_share(), 1.0, fraction_done()));
            if (method_.precision && rounds() >= next_look) {
                hand_over();
                if (is_precise(baselines)) return;
                next_look += next_look / 2;
            }
            for (int stretch = 0; stretch < plan_->stretches_per_round(); ++stretch) take_stretch();
        }
    }

    bool is_precise(const Baselines& baselines) const {
        return std::ranges::all_of(timed_places(), [&](int place) {
            const Outcome& own = outcomes_[place];
            const int baseline = place < std::ssize(baselines) ? baselines[place] : -1;
            if (baseline < 0 || !is_timed(baseline))
                return has_calm(own.calm_mask) && method_.is_precise(own.summary().median);
            const std::optional<Estimate> speedup = own.speedup_over(outcomes_[baseline]);
            const double least =
                layout_error(own.spec.threads() > 1 || outcomes_[baseline].spec.threads() > 1);
            return speedup && (method_.is_precise(*speedup) || speedup->uncertainty() < 1.05 * least);
        });
    }

    CalmMask mask_of(int place) const {
        CalmMask mask;
        for (std::size_t i = 0; i < stretches_.size() && threads_of(place) > 0; ++i) {
            if (i % plan_->stretches_per_round() == 0) mask.emplace_back();
            mask.back() += state_.calm.holds(stretches_[i][place]) ? '1' : '0';
        }
        return mask;
    }

    /// The cases that share too few calm stretches with some other, since a table may compare any two. Those
    /// with the fewest threads come alone, because calm on more cores may never come.
    std::vector<int> lacking_calm(std::size_t wanted) const {
        std::vector<int> places = timed_places();
        std::erase_if(places, [this](int place) { return threads_of(place) == 0; });
        const std::vector<CalmMask> masks = mapped(places, [this](int place) { return mask_of(place); });
        std::map<int, std::vector<int>> by_threads;
        for (std::size_t i = 0; i < places.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                const CalmMask both = calm_in_both(masks[i], masks[j]);
                if (has_calm(both) && count_calm(both) >= wanted) continue;
                std::vector<int>& lacking =
                    by_threads[std::max(threads_of(places[i]), threads_of(places[j]))];
                append_once(lacking, places[i]);
                append_once(lacking, places[j]);
            }
        }
        return by_threads.empty() ? std::vector<int>() : by_threads.begin()->second;
    }

    /// Takes further rounds, in which each burst first waits for calm.
    void wait_for_calm() {
        const auto wanted_with = [this](std::size_t usual) {
            return std::max<std::size_t>(method_.earlier_calm, std::min(usual, stretches_.size()));
        };
        std::size_t wanted = wanted_with(Method::kWantedStretches);
        const double start = seconds();
        // Waiting must not carry a case past its time limit.
        const double end =
            std::min(start + method_.patience_after(start, state_.vain_waits), 0.8 * method_.time_limit);
        std::vector<int> lacking = lacking_calm(wanted);
        std::size_t gains = 0;
        while (!lacking.empty() && seconds() < end) {
            Sandbox::report_progress(1, end - seconds());
            if (seconds() > std::lerp(start, end, 0.25))
                wanted = std::min(wanted, wanted_with(kEnoughStretches));
            bool gained = false;
            for (int stretch = 0; stretch < plan_->stretches_per_round(); ++stretch) {
                take_stretch(lacking, end);
                const auto was_calm = [&](int place) { return state_.calm.holds(stretches_.back()[place]); };
                if (std::ranges::none_of(lacking, was_calm)) continue;
                gained = true;
                // A count goes through every stretch so far, so a long wait takes about a hundred.
                if (++gains % (1 + wanted / 100) == 0) lacking = lacking_calm(wanted);
            }
            if (gained) continue;
            set_aside_ += plan_->stretches_per_round();
            stretches_.resize(stretches_.size() - plan_->stretches_per_round());
        }
        Sandbox::report_progress(1);
        state_.vain_waits = lacking_calm(0).empty() ? 0 : state_.vain_waits + 1;
    }

    /// Leaves the samples so far in the outcomes.
    void hand_over() {
        for (const int place : timed_places()) {
            Outcome& outcome = outcomes_[place];
            outcome.samples.assign(rounds(), {});
            outcome.pace_ns.clear();
            outcome.calm_mask = mask_of(place);
            const bool only_calm = has_calm(outcome.calm_mask);
            std::vector<double> gigahertz;
            std::vector<double> running_shares;
            std::vector<double> round_trips;
            for (std::size_t i = 0; i < stretches_.size(); ++i) {
                const Burst& burst = stretches_[i][place];
                append(outcome.samples[i / plan_->stretches_per_round()], burst.times_ns);
                if (i % plan_->stretches_per_round() == 0) {
                    gigahertz.push_back(burst.gigahertz);
                    outcome.pace_ns.push_back(burst.pace_ns);
                }
                if (only_calm && !state_.calm.holds(burst)) continue;
                running_shares.push_back(burst.running_share);
                if (!burst.readings.empty() && burst.readings.back().round_trip_ns > 0)
                    round_trips.push_back(burst.readings.back().round_trip_ns);
            }
            outcome.gigahertz = median(gigahertz);
            outcome.running_share = median(running_shares);
            if (outcome.details.rescue_rate) count_rescues(place);
            if (threads_of(place) == 0) continue;
            outcome.calm = {.set_aside = set_aside_, .clocks_differ = clocks_differ_};
            if (!round_trips.empty()) outcome.calm->round_trip_ns = median(round_trips);
        }
    }

    void count_rescues(int place) {
        Outcome& outcome = outcomes_[place];
        Samples shares(rounds());
        for (std::size_t i = 0; i < stretches_.size(); ++i) {
            const Burst& burst = stretches_[i][place];
            const double products = static_cast<double>(burst.times_ns.size()) * outcome.operations_per_call;
            std::vector<double>& round = shares[i / plan_->stretches_per_round()];
            round.insert(round.end(), burst.times_ns.size(), burst.rescues / products);
        }
        outcome.details.set_rescues(rate_of(calm_blocks(shares, outcome.calm_mask)));
    }

    /// Takes the details, in calls that are not timed.
    void describe(int place) {
        Outcome& outcome = outcomes_[place];
        if (is_timed(place) && emulated()) return append_once(outcome.warnings, "emulated");
        const Sandbox::Step own(place);
        // Threads that take turns on a core have no time that a trace could be held against.
        const bool own_cores = outcome.timed() && has_own_cores(outcome.spec);
        const double latency_ns = own_cores ? outcome.summary().median.value : HUGE_VAL;
        prepared_[place]->describe(outcome.details, outcome.warnings,
                                   latency_ns / outcome.operations_per_call,
                                   [this](int threads) { return is_calm(threads); });
        prepared_[place]->rest();
        if (own_cores && !probe_is_on()) outcome.warnings.emplace_back("unprobed");
        if (outcome.timed() && pin_failed()) outcome.warnings.emplace_back("unpinned");
        if (!outcome.timed() || outcome.spec.algorithm->on_device) return;
        const EventMeter events;
        if (!events.why_unavailable().empty()) return;
        // The counters follow only those threads that start after them.
        if (outcome.spec.threads() > 1) {
            prepared_[place].reset();
            prepared_[place] =
                std::make_unique<TimedCase>(outcome.spec, workloads_.of(outcome.spec), method_);
        }
        outcome.details.events = events.per_operation(*prepared_[place], method_.inputs);
    }

    std::span<const Case> cases_;
    const Method& method_;
    Workloads& workloads_;
    TimingState& state_;
    std::vector<Outcome> outcomes_;
    std::vector<std::unique_ptr<TimedCase>> prepared_;
    std::vector<Burst> set_ups_;   ///< The readings around each set-up that chose a setting by measuring.
    std::vector<double> call_ns_;  ///< Roughly.
    /// Among the calm bursts. Until the first it is 0, and the warm-up is the longest: a cold case that has
    /// just left a disturbed spell is already faster than it has ever been.
    std::vector<double> best_call_ns_;
    Random random_;
    std::optional<BurstPlan> plan_;
    bool clocks_differ_ = false;
    std::int64_t start_ns_ = 0;
    std::vector<Stretch> stretches_;
    int set_aside_ = 0;
};

}  // namespace

std::vector<Outcome> time_group(std::span<const Case> cases, const Baselines& baselines, const Method& method,
                                Workloads& workloads, TimingState& state) {
    const ScopedPin pin;
    return Schedule(cases, method, workloads, state).run(baselines);
}

}  // namespace ecbench
