// Busy waiting that gives way when the thread waited for may need this core.
#pragma once

#include <sched.h>

#include <cstddef>

namespace ecbench {

/// Data written by different threads lies this far apart: processors fetch cache lines in pairs.
inline constexpr std::size_t kApart = 128;

/// If `crowded`, there are more threads than processors and spinning only delays the other thread.
template <class Done>
void spin_until(bool crowded, Done done) {
    constexpr int kPatience = 20000;  // Longer than any wait inside one multiplication.
    for (int spins = crowded ? kPatience : 0; !done();) {
        if (spins == kPatience) {
            sched_yield();
            continue;
        }
        ++spins;
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        asm volatile("yield");
#endif
    }
}

/// Starts to take a cache line from whichever core has it, so that a later store does not stall.
inline void prefetch_for_writing(const void* address) {
#if defined(__x86_64__)
    // The built-in emits a plain prefetch for the baseline processor. Those without PREFETCHW ignore it.
    asm("prefetchw %0" : : "m"(*static_cast<const char*>(address)));
#else
    __builtin_prefetch(address, 1);
#endif
}

}  // namespace ecbench
