// Times one burst of a case, between two looks of the probe.
#pragma once

#include "cli/measure/cycles.hpp"
#include "cli/measure/probe.hpp"
#include "cli/measure/timed_case.hpp"

namespace ecbench {

/// How the inputs of a round are dealt to its stretches.
class BurstPlan {
public:
    /// `call_ns` is the mean over the cases.
    BurstPlan(const Method& method, double call_ns);

    int stretches_per_round() const { return stretches_; }
    int first_input(int stretch) const;
    /// For how long a case with such calls first runs on other inputs. At 0 it makes no such call.
    double warm_up_ns(double call_ns) const;

    /// Some Intel processors keep a lower clock for up to 2 ms after vector code.
    static constexpr double kClockSettlesNs = 3e6;
    /// Makes every warm-up outlast the clock that the case before it has left.
    void let_clock_settle() { warm_up_ns_ = std::max(warm_up_ns_, kClockSettlesNs); }

private:
    int inputs_;
    double warm_up_ns_;
    int stretches_;
};

/// Whether each of its threads has a core, and does its work there.
bool has_own_cores(const Case& spec);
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
        double call_ns;  ///< Roughly.
        bool reads_clock;
        const Calm* calm =
            nullptr;  ///< With this and the least median of its calm bursts, a cold case warms up longer.
        double best_call_ns = 0;
    };

    /// `check` follows each timed call, and gets its input. The case is left at rest.
    Burst take(TimedCase& timed, const Order& order, const std::function<void(int)>& check);
    CoreProbe& probe() { return probe_; }

private:
    static void warm_up(TimedCase& timed, const Order& order, bool until_warm);
    void time_calls(Burst& burst, TimedCase& timed, const Order& order,
                    const std::function<void(int)>& check);

    CoreProbe probe_;
    CycleMeter meter_;
    std::size_t stack_depth_ = 0;
};

}  // namespace ecbench
