// How fast the core's clock runs while a case is timed.
//
// The time-stamp counter is no help: it ticks at a fixed rate, whatever the core does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "algos/base/uncopyable.hpp"

namespace ecbench {

/// A perf event that counts for the calling thread.
class EventCounter : Uncopyable {
public:
    enum Reach { kThisThread, kWithNewThreads };
    struct State {
        std::uint64_t count;
        std::uint64_t enabled_ns;
        std::uint64_t running_ns;
    };

    EventCounter(std::uint32_t type, std::uint64_t config, Reach reach = kThisThread);
    ~EventCounter();

    /// Empty if it counts.
    std::string why_unavailable() const;
    std::optional<State> state() const;
    /// None if it does not count, or if the kernel lent its register to another event meanwhile.
    std::optional<double> since(const std::optional<State>& before) const;

    /// Events per nanosecond over some microseconds of busy work. None if the kernel counts none.
    std::optional<double> rate() const;

private:
    int descriptor_;
    int error_ = 0;
};

class CycleMeter {
public:
    CycleMeter();

    /// "counter" if the processor's cycle counter can be read, else "calibrated".
    std::string_view source() const { return counted_ ? "counter" : "calibrated"; }
    /// The rate now. Call it straight after the work: a core keeps a lowered clock for about a millisecond.
    double gigahertz() const;

private:
    EventCounter counter_;
    bool counted_;
};

/// The rate from timing a chain of dependent instructions of known latency.
double calibrated_gigahertz();

// The instruction that adds a register to itself.
#if defined(__x86_64__)
#define ECBENCH_TWICE(r) "add " r ", " r ";"
#else
#define ECBENCH_TWICE(r) "add " r ", " r ", " r ";"
#endif

}  // namespace ecbench
