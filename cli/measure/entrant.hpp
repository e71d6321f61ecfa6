// One case in the rounds. Its own code counts towards its time limit, and the reference does not.
#pragma once

#include "cli/measure/rounds.hpp"

namespace ecbench {

class Entrant {
public:
    /// Prepares the case and checks it on every input. That also has the reference compute its answers, which
    /// must not happen between timed calls.
    Entrant(int number, Outcome& outcome, Workloads& workloads, const Method& method);

    Outcome& outcome() const { return outcome_; }
    bool is_timed() const {
        return outcome_.status == Status::kOk && outcome_.spec.measure == Measure::kTime;
    }
    /// Roughly.
    double call_ns() const { return call_ns_; }

    /// For that stretch of a round. Empty if the case is not timed.
    Burst take_burst(BurstTimer& timer, const BurstPlan& plan, int stretch);
    /// Takes the details, and releases the case.
    void finish(Workloads& workloads);

private:
    /// Does nothing once the case has ended. Whatever goes wrong ends this case and no other.
    void attempt(const std::function<void()>& work);
    void leave();

    int number_;
    Outcome& outcome_;
    const Method& method_;
    std::unique_ptr<Trial> trial_;
    double call_ns_ = 0;
};

}  // namespace ecbench
