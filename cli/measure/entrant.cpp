#include "cli/measure/entrant.hpp"

#include <cmath>

#include "algos/isa/processor.hpp"
#include "cli/measure/events.hpp"
#include "cli/system/sandbox.hpp"
#include "threads/cores.hpp"

namespace ecbench {

Entrant::Entrant(int number, Outcome& outcome, Workloads& workloads, const Method& method)
    : number_(number), outcome_(outcome), method_(method) {
    attempt([&] {
        Problems& problems = workloads.of(outcome.spec);
        {
            const Sandbox::Step own(number);
            trial_ = std::make_unique<Trial>(outcome.spec, problems, method);
        }
        outcome.operations_per_call = trial_->operations_per_call();
        std::vector<double> times;
        for (int input = 0; input < method.inputs; ++input) {
            times.push_back(time_call(*trial_, number, input));
            outcome.checked += trial_->check();
        }
        call_ns_ = median(times);
        if (trial_->rescues() && is_timed()) outcome.details.rescue_rate = 0;
        const Sandbox::Step own(number);
        trial_->rest();
    });
}

void Entrant::attempt(const std::function<void()>& work) {
    if (outcome_.status != Status::kOk) return;
    const auto end = [&](Status status, std::string_view cause) {
        outcome_.status = status;
        outcome_.reason = cause;
        leave();
    };
    try {
        work();
    } catch (const WrongResult& cause) {
        end(Status::kWrong, cause.what());
    } catch (const ProcessSpoilt& cause) {
        Sandbox::abandon(number_, cause.what());
        end(Status::kFailed, cause.what());
    } catch (const Inapplicable& cause) {
        end(Status::kSkipped, cause.what());
    } catch (const Unavailable& cause) {
        outcome_.spec.unavailable = true;
        end(Status::kSkipped, cause.what());
    } catch (const std::bad_alloc&) {
        end(Status::kFailed, fmt::format("there is not enough memory for inputs={} with batch={}",
                                         method_.inputs, outcome_.spec.batch));
    } catch (const std::exception& cause) {
        end(Status::kFailed, cause.what());
    }
}

void Entrant::leave() {
    const Sandbox::Step own(number_, Sandbox::Step::kEvenIfLate);
    trial_.reset();
}

Burst Entrant::take_burst(BurstTimer& timer, const BurstPlan& plan, int stretch) {
    Burst burst;
    if (!is_timed()) return burst;
    attempt([&] {
        burst = timer.take(*trial_,
                           {number_, probed_threads(outcome_.spec), plan.first_input(stretch),
                            plan.first_input(stretch + 1), plan.warm_up_ns(stretch, call_ns_), stretch == 0},
                           [this](int /*input*/) { trial_->check(); });
    });
    return burst;
}

void Entrant::finish(Workloads& workloads) {
    attempt([&] {
        if (is_timed() && emulated()) return append_once(outcome_.warnings, "emulated");
        const Sandbox::Step own(number_);
        // Threads that take turns on a core have no time that a trace could be held against.
        const bool probed = outcome_.timed() && probed_threads(outcome_.spec) > 0;
        const double latency_ns = probed ? summarize(outcome_.samples).median.value : HUGE_VAL;
        trial_->describe(outcome_.details, outcome_.warnings, latency_ns / outcome_.operations_per_call);
        trial_->rest();
        if (!outcome_.timed() || outcome_.spec.algorithm->on_device) return;
        const EventMeter events;
        if (!events.why_unavailable().empty()) return;
        // The counters follow only those threads that start after them.
        if (outcome_.spec.threads() > 1) {
            trial_.reset();
            trial_ = std::make_unique<Trial>(outcome_.spec, workloads.of(outcome_.spec), method_);
        }
        outcome_.details.events = events.per_operation(*trial_, method_.inputs);
    });
    leave();
    if (outcome_.timed() && pin_failed()) outcome_.warnings.emplace_back("unpinned");
}

}  // namespace ecbench
