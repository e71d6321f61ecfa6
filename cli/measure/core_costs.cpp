#include "cli/measure/core_costs.hpp"

#include <thread>

#include "cli/measure/cycles.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

constexpr Placement kTwo{.threads = 2};

void do_nothing(int /*member*/, const void* /*argument*/) {}

/// The median of `count` values of sample(), on the first core.
template <class Sample>
double median_of(int count, Sample sample) {
    const ScopedPin pin;
    std::vector<double> values(count);
    for (double& value : values) value = sample();
    return median(values);
}

/// For work too short to time once.
template <class Work>
double mean_time_ns(Work work) {
    constexpr int kCount = 200;
    return time_ns([&] {
               for (int i = 0; i < kCount; ++i) work();
           }) /
           kCount;
}

}  // namespace

std::optional<double> round_trip_ns() {
    if (kTwo.crowded()) return std::nullopt;
    Team team(2, Launch::kPool, kTwo, do_nothing);
    return median_of(51, [&] { return mean_time_ns([&] { team.run(nullptr); }); });
}

double thread_creation_ns() {
    Team team(2, Launch::kSpawn, kTwo, do_nothing);
    return median_of(201, [&] { return time_ns([&] { team.run(nullptr); }); });
}

double wake_up_ns() {
    Team team(2, Launch::kPool, kTwo, do_nothing);
    return median_of(101, [&] {
        team.rest();
        std::this_thread::sleep_for(std::chrono::microseconds(100));
        return time_ns([&] { team.run(nullptr); });
    });
}

double clock_reading_ns() {
    return median_of(11, [] { return mean_time_ns(now_ns); });
}

void independent_additions(int loops) {
    constexpr int kSets = 16;
    std::uint64_t a = 1;
    std::uint64_t b = 1;
    std::uint64_t c = 1;
    std::uint64_t d = 1;
    std::uint64_t e = 1;
    std::uint64_t f = 1;
    for (int i = 0; i < loops; ++i) {
        asm volatile(".rept %c6; .irp r, %0, %1, %2, %3, %4, %5;" ECBENCH_TWICE("\\r") ".endr; .endr"
                     : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f)
                     : "i"(kSets));
    }
}

/// Stored results are compared by this loop, so it must never change.
double pace_ns() {
    return median_of(7, [] { return time_ns([] { independent_additions(400); }); });
}

}  // namespace ecbench
