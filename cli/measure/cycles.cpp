#include "cli/measure/cycles.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <system_error>

#include "threads/clock.hpp"

namespace ecbench {
namespace {

constexpr int kLoops = 400;
constexpr int kLinks = 32;

#if defined(__x86_64__)
/// A product takes three cycles on Intel's large cores since Nehalem and on AMD's since Zen. A chain of
/// additions runs a few percent late when another thread shares the core, but takes one cycle a link
/// anywhere.
constexpr int kProductCycles = 3;

void chain_of_products() {
    std::uint64_t value = 3;
    for (int i = 0; i < kLoops; ++i)
        asm volatile(".rept %c1; imul %0, %0; .endr" : "+r"(value) : "i"(kLinks));
}
#endif

void chain_of_additions() {
    std::uint64_t value = 1;
    for (int i = 0; i < kLoops; ++i)
        asm volatile(".rept %c1;" ECBENCH_TWICE("%0") ".endr" : "+r"(value) : "i"(kLinks));
}

}  // namespace

double calibrated_gigahertz() {
    // No chain can run faster than the clock, so the best estimate is the highest.
    const double overhead = least_time_ns(5, [] {});
    const auto rate = [&](auto chain) { return kLoops * kLinks / (least_time_ns(3, chain) - overhead); };
#if defined(__x86_64__)
    return std::max(rate(chain_of_additions), kProductCycles * rate(chain_of_products));
#else
    return rate(chain_of_additions);
#endif
}

EventCounter::EventCounter(std::uint32_t type, std::uint64_t config, Reach reach) {
    perf_event_attr event{};
    event.size = sizeof event;
    event.type = type;
    event.config = config;
    event.exclude_kernel = 1;
    event.exclude_hv = 1;
    event.inherit = reach == kWithNewThreads ? 1 : 0;
    event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    descriptor_ = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
    if (descriptor_ < 0) error_ = errno;
}

EventCounter::~EventCounter() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::string EventCounter::why_unavailable() const {
    if (error_ == 0) return rate() ? "" : "the kernel offers a counter, and it stays at 0";
    if (error_ == EACCES || error_ == EPERM)
        return "perf_event_open is not permitted; it needs kernel.perf_event_paranoid at 2 or less, and a "
               "container "
               "that allows the call";
    if (error_ == ENOENT || error_ == ENODEV || error_ == EOPNOTSUPP)
        return "the processor shows no performance counters, as in most virtual machines";
    return "perf_event_open failed: " + std::generic_category().message(error_);
}

std::optional<EventCounter::State> EventCounter::state() const {
    State now{};
    return descriptor_ >= 0 && read(descriptor_, &now, sizeof now) == sizeof now ? std::optional(now)
                                                                                 : std::nullopt;
}

std::optional<double> EventCounter::since(const std::optional<State>& before) const {
    const std::optional<State> after = state();
    if (!before || !after || after->enabled_ns - before->enabled_ns != after->running_ns - before->running_ns)
        return std::nullopt;
    return static_cast<double>(after->count - before->count);
}

std::optional<double> EventCounter::rate() const {
    if (!state()) return std::nullopt;
    // The best of several, since the thread may lose its core during one.
    double best = 0;
    for (int tries = 0; tries < 4; ++tries) {
        const std::optional<State> before = state();
        const double ns = time_ns([] {
            for (int i = 0; i < 10; ++i) chain_of_additions();
        });
        best = std::max(best, since(before).value_or(0) / ns);
    }
    return best > 0 ? std::optional(best) : std::nullopt;
}

CycleMeter::CycleMeter()
    : counter_(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES), counted_(counter_.rate().has_value()) {}

double CycleMeter::gigahertz() const {
    const std::optional<double> rate = counted_ ? counter_.rate() : std::nullopt;
    return rate ? *rate : calibrated_gigahertz();
}

}  // namespace ecbench
