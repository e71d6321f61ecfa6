#include "cli/measure/probe.hpp"

#include <sched.h>

#include <future>
#include <thread>

#include "cli/measure/core_costs.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

// Each loop takes a microsecond or two. Independent instructions slow down when another thread shares the
// core, and a dependent chain hardly does.

void probe_chain() {
    std::uint64_t value = 3;
    for (int i = 0; i < 60; ++i) {
#if defined(__x86_64__)
        asm volatile(".rept 32; imul %0, %0; .endr" : "+r"(value));
#else
        asm volatile(".rept 32; mul %0, %0, %0; .endr" : "+r"(value));
#endif
    }
}

/// Loads also show a neighbour that only waits, which leaves the adders free and costs real code a tenth.
void probe_loads() {
    const std::array<std::uint64_t, 3> words{};
    std::uint64_t word = 0;
    for (int i = 0; i < 200; ++i) {
#if defined(__x86_64__)
        asm volatile(".rept 24; .irp at, 0, 8, 16; mov \\at(%1), %0; .endr; .endr"
                     : "=&r"(word)
                     : "r"(words.data()), "m"(words));
#else
        asm volatile(".rept 24; .irp at, 0, 8, 16; ldr %0, [%1, \\at]; .endr; .endr"
                     : "=&r"(word)
                     : "r"(words.data()), "m"(words));
#endif
    }
}

/// Chains that overlap only as far as the reorder buffer reaches. A core halves that buffer whenever its
/// other thread is awake, however little it does. On Zen 5 such a neighbour may add 8% to the additions, 25%
/// to real code, and over 60% to this loop.
void probe_overlap() {
    std::uint64_t value = 0;
    for (int i = 0; i < 120; ++i) {
#if defined(__x86_64__)
        asm volatile("mov $3, %k0; .rept 30; imul %0, %0; .endr; .rept 200; nop; .endr" : "=r"(value));
#else
        asm volatile("mov %0, 3; .rept 30; mul %0, %0, %0; .endr; .rept 200; nop; .endr" : "=r"(value));
#endif
    }
}

double middle_time_ns(auto work) {
    std::array times{time_ns(work), time_ns(work), time_ns(work)};
    std::ranges::sort(times);
    return std::max(1.0, times[1]);
}

/// The slowest of up to four. Among many cores some are always disturbed, and a quarter may be.
double slow_one(std::vector<double> times) {
    std::ranges::sort(times);
    return times[3 * times.size() / 4];
}

/// A thread that has just woken gets its core at once. Only by yielding does it meet a rival, and Linux
/// passes over one that has had more than its share until the thread has yielded several times.
double time_yielded_ns() {
    double ns = 0;
    for (int i = 0; i < 16 && !is_crowded_out(ns, 0); ++i) ns += time_ns(sched_yield);
    return ns;
}

/// A host may keep two virtual cores in different caches for minutes. When one wakes the other, there is a
/// small chance that it moves the sleeper to the waker. Either may be kept awake by another task, so the
/// caller first wakes the others that many times, and then the second core does.
void wake_each_other(int threads, int times) {
    constexpr std::chrono::microseconds kSleep(500);  // A host takes a much shorter one for no sleep.
    // A std::barrier yields before it sleeps, and so loses its core to a rival for milliseconds.
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, nullptr, threads);
    // A pool has all its threads before any of them waits for the others.
    Team(threads, Launch::kPool, {.threads = threads}, [&](int member, const void* /*argument*/) {
        for (int i = 0; i < 2 * times; ++i) {
            if (member == i / times) std::this_thread::sleep_for(kSleep);
            pthread_barrier_wait(&barrier);
        }
    }).run(nullptr);
    pthread_barrier_destroy(&barrier);
}

}  // namespace

bool is_crowded_out(double waited_ns, double elapsed_ns) {
    return waited_ns > std::max(300e3, 0.05 * elapsed_ns);
}

CoreProbe::Core CoreProbe::run_loops() {
    Core core;
    core.chain_ns = least_time_ns(2, probe_chain);
    core.additions_ns = middle_time_ns([] { independent_additions(240); });
    core.loads_ns = middle_time_ns(probe_loads);
    core.overlap_ns = middle_time_ns(probe_overlap);
    core.chain_ns = std::max(1.0, std::min(core.chain_ns, least_time_ns(2, probe_chain)));
    return core;
}

void CoreProbe::work(int member, Job job) {
    Core& core = cores_[member];
    if (job == Job::kYield) core.yield_ns = member == 0 ? 0 : time_yielded_ns();
    if (job == Job::kLoops) core.yield_ns = std::exchange(core, run_loops()).yield_ns;
}

ProbeReading CoreProbe::read_during(int threads, double period_ns, const std::function<void()>& work) {
    const auto watch = [&](int place, const std::shared_future<void>& end) {
        const CpuMask mask = cores().mask_for(place, threads);
        sched_setaffinity(0, sizeof mask.sets, mask.sets.data());
        ProbeReading mean;
        double count = 0;
        const std::chrono::duration<double, std::nano> period(period_ns);
        while (end.wait_for(period) == std::future_status::timeout || count == 0) {
            const Core core = run_loops();
            ++count;
            mean.additions += (core.additions_ns / core.chain_ns - mean.additions) / count;
            mean.loads += (core.loads_ns / core.chain_ns - mean.loads) / count;
            mean.overlap += (core.overlap_ns / core.chain_ns - mean.overlap) / count;
        }
        return mean;
    };
    std::vector<std::future<ProbeReading>> watchers(threads);
    {
        std::promise<void> end;  // Its destruction wakes the watchers, also if the work throws.
        const std::shared_future<void> ended = end.get_future();
        for (int place = 0; place < threads; ++place)
            watchers[place] = std::async(std::launch::async, watch, place, ended);
        work();
    }
    std::vector<ProbeReading> means(threads);
    std::ranges::transform(watchers, means.begin(), &std::future<ProbeReading>::get);
    return {.threads = threads,
            .additions = slow_one(mapped(means, &ProbeReading::additions)),
            .loads = slow_one(mapped(means, &ProbeReading::loads)),
            .overlap = slow_one(mapped(means, &ProbeReading::overlap))};
}

ProbeReading CoreProbe::read(int threads) {
    cores_.assign(threads, {});
    ProbeReading reading{.threads = threads};
    if (threads == 1) {
        work(0, Job::kLoops);
    } else {
        const auto member_job = [this](int member, const void* job) {
            work(member, *static_cast<const Job*>(job));
        };
        Team& team =
            teams_.try_emplace(threads, threads, Launch::kPool, Placement{.threads = threads}, member_job)
                .first->second;
        static constexpr std::array kJobs{Job::kYield, Job::kNothing, Job::kLoops};
        const auto run = [&](Job job) { team.run(&kJobs.at(static_cast<int>(job))); };
        constexpr int kTrips = 8;
        run(Job::kYield);
        reading.round_trip_ns = middle_time_ns([&] {
                                    for (int i = 0; i < kTrips; ++i) run(Job::kNothing);
                                }) /
                                kTrips;
        run(Job::kLoops);
        team.rest();
    }
    // Against the fastest clock, so that a core with a slower one counts as disturbed.
    const double chain_ns = std::ranges::min(mapped(cores_, &Core::chain_ns));
    reading.additions = slow_one(mapped(cores_, &Core::additions_ns)) / chain_ns;
    reading.loads = slow_one(mapped(cores_, &Core::loads_ns)) / chain_ns;
    reading.overlap = slow_one(mapped(cores_, &Core::overlap_ns)) / chain_ns;
    reading.crowded = is_crowded_out(std::ranges::max(mapped(cores_, &Core::yield_ns)), 0);
    return reading;
}

void CoreProbe::wait_for_calm(Calm& calm, int threads, double seconds) {
    // About as long as it sleeps, which keeps the clock rate up.
    constexpr std::int64_t kAwakeNs = 2'000'000;
    const std::int64_t start = now_ns();
    for (std::int64_t awake_since = start; static_cast<double>(now_ns() - start) < 1e9 * seconds;) {
        const ProbeReading reading = read(threads);
        calm.learn(reading);
        if (calm.holds(reading)) return;
        if (threads == 1 || now_ns() < awake_since + kAwakeNs) continue;
        // No calm is missed while the cores are apart, so that time all goes to waking them.
        wake_each_other(threads, calm.cores_are_close(reading) ? 2 : 32);
        awake_since = now_ns();
    }
}

double CoreProbe::waited_ns() {
    std::uint64_t ran = 0;
    std::uint64_t waited = 0;
    schedule_.seekg(0) >> ran >> waited;
    return static_cast<double>(waited);
}

bool probe_is_on() {
    const char* choice = std::getenv("ECBENCH_PROBE");
    return choice == nullptr || std::string_view(choice) != "off";
}

}  // namespace ecbench
