// The one clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace ecbench {

/// Monotonic, and the same on all cores.
inline std::int64_t now_ns() {
    using std::chrono::steady_clock;
    return std::chrono::duration_cast<std::chrono::nanoseconds>(steady_clock::now().time_since_epoch())
        .count();
}

template <class Work>
double time_ns(Work work) {
    const std::int64_t start = now_ns();
    work();
    return static_cast<double>(now_ns() - start);
}

/// The best of several tries: what the work costs when nothing disturbs it.
template <class Work>
double least_time_ns(int tries, Work work) {
    double least = time_ns(work);
    for (int i = 1; i < tries; ++i) least = std::min(least, time_ns(work));
    return least;
}

}  // namespace ecbench
