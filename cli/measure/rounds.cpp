#include "cli/measure/rounds.hpp"

#include <numeric>

#include "algos/processor.hpp"
#include "algos/random.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// Runs one step of a case that is still going. Whatever goes wrong ends that case and no other.
template <class Step>
void attempt(Outcome& outcome, std::unique_ptr<Trial>& trial, Step step) {
    if (outcome.status != Status::kOk) return;
    const auto end = [&](Status status, const std::exception& cause) {
        outcome.status = status;
        outcome.reason = cause.what();
        trial.reset();
    };
    try {
        step();
        trial->rest();
    } catch (const WrongResult& cause) {
        end(Status::kWrong, cause);
    } catch (const Inapplicable& cause) {
        end(Status::kSkipped, cause);
    } catch (const Unavailable& cause) {
        outcome.spec.unavailable = true;
        end(Status::kSkipped, cause);
    } catch (const std::exception& cause) {
        end(Status::kFailed, cause);
    }
}

}  // namespace

Workload& WorkloadCache::of(const Case& spec) {
    if (!workload_ || name_ != spec.workload()) {
        workload_ = Workload::of(spec, seed_, method_);
        name_ = spec.workload();
    }
    return *workload_;
}

std::vector<Outcome> Rounds::run(std::span<const Case> cases, const std::function<void(double)>& progress) {
    const ScopedPin pin;
    std::vector<Outcome> outcomes;
    std::vector<std::unique_ptr<Trial>> trials(cases.size());
    const auto steps = static_cast<double>(cases.size()) * (method_.repeats + 1);
    double done = 0;

    // Checking first also has the reference compute its answers, which must not happen between timed calls.
    for (std::size_t i = 0; i < cases.size(); ++i) {
        progress(done++ / steps);
        Outcome& outcome = outcomes.emplace_back(Outcome{cases[i]});
        attempt(outcome, trials[i], [&] {
            outcome.spec.require_runnable();
            trials[i] = workloads_.of(outcome.spec).prepare(outcome.spec);
            outcome.operations_per_call = trials[i]->operations_per_call();
            for (int call = 0; call < method_.inputs; ++call) {
                trials[i]->load(call);
                trials[i]->run();
                outcome.checked += trials[i]->check();
            }
        });
    }

    // An emulator's times say nothing of any processor, so there the results are only checked.
    if (emulated()) {
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (cases[i].measure == Measure::kTime && trials[i])
                outcomes[i].details["warnings"].push_back("emulated");
            else
                attempt(outcomes[i], trials[i], [&] { trials[i]->describe(outcomes[i].details); });
        }
        return outcomes;
    }

    std::vector<std::size_t> order(cases.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(seed_, "rounds");
    for (int round = 0; round < method_.repeats; ++round) {
        random.shuffle(std::span(order));
        for (const std::size_t i : order) {
            progress(done++ / steps);
            if (cases[i].measure != Measure::kTime) continue;
            attempt(outcomes[i], trials[i], [&] { take_turn(*trials[i], outcomes[i]); });
        }
    }

    for (std::size_t i = 0; i < cases.size(); ++i) {
        attempt(outcomes[i], trials[i], [&] { trials[i]->describe(outcomes[i].details); });
    }
    return outcomes;
}

void Rounds::take_turn(Trial& trial, Outcome& outcome) {
    std::vector<double>& samples = outcome.samples.emplace_back(method_.inputs);
    if (outcome.spec.threads() > 1 && !sharing_) sharing_.emplace();
    if (sharing_) sharing_->time_alone();
    const auto start = static_cast<double>(now_ns());
    for (int call = -1; call == -1 || static_cast<double>(now_ns()) < start + kWarmUpNs; --call) {
        trial.load(call);
        trial.run();
    }
    for (int call = 0; call < method_.inputs; ++call) {
        trial.load(call);
        samples[call] = std::max(1.0, time_ns([&] { trial.run(); }));
        outcome.checked += trial.check();
    }
    outcome.gigahertz.push_back(meter_.gigahertz());
    if (outcome.spec.threads() == 1) return;
    trial.rest();
    if (sharing_->detect()) ++outcome.shared_core_rounds;
}

}  // namespace ecbench
