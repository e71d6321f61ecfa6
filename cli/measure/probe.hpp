// Looks at the state of the cores, between the bursts of the cases. It never sees a case's time.
#pragma once

#include <fstream>
#include <functional>

#include "cli/statistics/calm.hpp"
#include "threads/team.hpp"

namespace ecbench {

/// A virtual machine's host may put two cores on the hardware threads of one, or another guest beside one of
/// them, or move them apart, for seconds at a time. No topology file shows any of that.
class CoreProbe : Uncopyable {
public:
    /// Of the first cores. The caller is pinned to the very first, and no helper of a case is awake.
    ProbeReading read(int threads);
    /// Reads until the cores are calm, or that many seconds have passed.
    void wait_for_calm(Calm& calm, int threads, double seconds);
    /// The mean of readings that are taken on those cores while `work` runs on them. Each interrupts the work
    /// for some tens of microseconds.
    static ProbeReading read_during(int threads, double period_ns, const std::function<void()>& work);
    /// For how long the thread that made the probe has waited for its core so far. 0 if Linux does not say.
    double waited_ns();

private:
    struct alignas(kApart) Core {
        double chain_ns = 0;
        double additions_ns = 0;
        double loads_ns = 0;
        double overlap_ns = 0;
        double yield_ns = 0;
    };
    enum class Job { kYield, kNothing, kLoops };

    static Core run_loops();
    void work(int member, Job job);

    std::vector<Core> cores_;
    std::map<int, Team> teams_;  ///< By size.
    std::ifstream schedule_{"/proc/thread-self/schedstat"};
};

/// Whether a wait for the core was another task's time slice, and long enough to matter.
bool is_crowded_out(double waited_ns, double elapsed_ns);

/// False with ECBENCH_PROBE=off.
bool probe_is_on();

/// Starts from the best readings that are known: of this kind of processor, of this machine in the last week,
/// and of a moment's probing now. Otherwise a run that is disturbed throughout would pass for calm.
Calm known_calm(CoreProbe& probe);
/// Keeps its best readings in the cache, for later runs.
void remember(const Calm& calm);

}  // namespace ecbench
