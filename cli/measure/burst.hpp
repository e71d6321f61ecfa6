// Times one burst of a case, between two looks of the probe.
#pragma once

#include "cli/measure/cycles.hpp"
#include "cli/measure/probe.hpp"
#include "cli/measure/trial.hpp"

namespace ecbench {

/// How the inputs of a round are dealt to its stretches.
class BurstPlan {
public:
    /// `call_ns` is the mean over the cases.
    BurstPlan(const Method& method, double call_ns);

    int stretches_per_round() const { return stretches_; }
    /// The first input of a round's stretch, or the end of those before it.
    int first_input(int stretch) const;
    /// For how long a case with such calls first runs on other inputs. At 0 it makes no such call.
    double warm_up_ns(int stretch, double call_ns) const;

private:
    int inputs_;
    double burst_ns_;
    int stretches_;
};

/// For how many threads the probe looks at cores. 0 if their state says nothing of the case's time.
int probed_threads(const Case& spec);

class BurstTimer {
public:
    struct Order {
        int step;  ///< In the Sandbox.
        int probed_threads;
        int first_input;
        int end_input;
        double warm_up_ns;
        bool reads_clock;
    };

    /// `check` follows each timed call, and gets its input. The trial is left at rest.
    Burst take(Trial& trial, const Order& order, const std::function<void(int)>& check);
    CoreProbe& probe() { return probe_; }

private:
    CoreProbe probe_;
    CycleMeter meter_;
};

/// Loads an input and times the call, whose outputs are then to be checked.
double time_call(Trial& trial, int step, int input);

}  // namespace ecbench
