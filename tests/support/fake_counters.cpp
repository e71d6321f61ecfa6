// Preloaded, it stands in for the processor's counters: each counts the task's nanoseconds, as Linux can
// anywhere. With ECBENCH_TEST_FAULT set, they are forbidden.
#include <dlfcn.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstdlib>

extern "C" long syscall(long number, void* a, long b, long c, long d, long e, long f) {
    if (number == SYS_perf_event_open) {
        errno = EACCES;
        if (std::getenv("ECBENCH_TEST_FAULT") != nullptr) return -1;
        static_cast<perf_event_attr*>(a)->type = PERF_TYPE_SOFTWARE;
        static_cast<perf_event_attr*>(a)->config = PERF_COUNT_SW_TASK_CLOCK;
    }
    return reinterpret_cast<decltype(&syscall)>(dlsym(RTLD_NEXT, "syscall"))(number, a, b, c, d, e, f);
}
