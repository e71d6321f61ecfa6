#include <unistd.h>

#include <iostream>

#include "algos/isa/processor.hpp"
#include "cli/commands/commands.hpp"
#include "cli/measure/core_costs.hpp"
#include "cli/measure/cycles.hpp"
#include "cli/measure/events.hpp"
#include "cli/measure/machine.hpp"
#include "cli/measure/probe.hpp"
#include "cli/text/format.hpp"
#include "cli/text/table.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// Ticks of the time-stamp counter per nanosecond.
std::optional<double> tsc_gigahertz() {
#if defined(__x86_64__)
    const auto start = __builtin_ia32_rdtsc();
    const double ns = time_ns([] { usleep(20'000); });
    return static_cast<double>(__builtin_ia32_rdtsc() - start) / ns;
#else
    return std::nullopt;
#endif
}

struct Readings {
    std::string_view source;
    std::vector<double> gigahertz;
    std::vector<double> work_cycles;
};

Readings read_clock() {
    const ScopedPin pin;
    const CycleMeter meter;
    Readings readings{meter.source(), {}, {}};
    for (const std::int64_t end = now_ns() + 300'000'000; now_ns() < end;) {
        const double ns = time_ns([] { independent_additions(2000); });
        readings.work_cycles.push_back(ns * readings.gigahertz.emplace_back(meter.gigahertz()));
    }
    return readings;
}

/// The share of the time that was calm, on one core and, if there is one, with a second. Readings count by
/// their length, because a single one spans the whole time slice of another task.
std::vector<double> calm_shares() {
    const ScopedPin pin;
    CoreProbe probe;
    Calm calm = known_calm(probe);
    std::vector<double> shares;
    for (int threads = 1; threads <= std::min(2, cores().physical); ++threads) {
        std::vector<std::pair<ProbeReading, double>> readings;
        double total_ns = 0;
        while (total_ns < 500e6) {
            ProbeReading reading;
            const double waited = probe.waited_ns();
            const double ns = time_ns([&] { reading = probe.read(threads); });
            reading.crowded |= is_crowded_out(probe.waited_ns() - waited, ns);
            calm.learn(reading);
            readings.emplace_back(reading, ns);
            total_ns += ns;
        }
        double& share = shares.emplace_back();
        for (const auto& [reading, ns] : readings) share += calm.holds(reading) ? ns / total_ns : 0;
    }
    remember(calm);
    return shares;
}

double spread(const std::vector<double>& values) {
    return quantile(values, 0.9) / quantile(values, 0.1) - 1;
}

}  // namespace

int doctor_command(const Arguments& arguments) {
    Machine machine = Machine::read();
    machine.busy_processors = busy_processors();
    const Readings clock = read_clock();
    const double gigahertz = median(clock.gigahertz);
    const std::optional<double> tsc = tsc_gigahertz();
    const std::optional<double> round_trip = round_trip_ns();
    const double reading = clock_reading_ns();
    const double creation = thread_creation_ns();
    const double wake_up = wake_up_ns();

    std::vector<Machine::Hazard> hazards = machine.hazards();
    const auto check = [&](bool present, std::string_view name, const std::string& message) {
        if (present) hazards.push_back({name, message});
    };
    const double clock_spread = spread(clock.gigahertz);
    const double work_spread = spread(clock.work_cycles);
    const std::vector<double> calm = calm_shares();
    const std::string no_events = EventMeter().why_unavailable();
    check(clock_spread > 0.03, "unsteady-clock",
          fmt::format("the clock moved by {:.0f}% while it was measured", 100 * clock_spread));
    check(work_spread > 0.1, "shared-cores",
          fmt::format(
              "the same work took {:.0f}% more cycles at some moments; something else is using this core",
              100 * work_spread));
    check(calm.size() > 1 && calm.back() < 0.75, "shared-cores",
          "the first two cores are often shared with other work, or run at different speeds");
    check(reading > 200, "slow-clock", "reading the clock is slow; time short operations in batches");
    check(pin_failed(), "unpinned", "threads cannot be pinned to cores here");

    if (arguments.json) {
        Json report{
            {"machine", Archive::write<MachineFacts>(machine)},
            {"build", Archive::write(this_build())},
            {"clock",
             {{"gigahertz", gigahertz},
              {"source", clock.source},
              {"tsc_gigahertz", Archive::write(tsc)},
              {"reading_ns", reading}}},
            {"threads",
             {{"round_trip_ns", Archive::write(round_trip)},
              {"hand_off_ns", round_trip ? Json(*round_trip / 2) : Json()},
              {"create_and_join_ns", creation},
              {"wake_up_ns", wake_up}}},
            {"calm_shares", calm},
            {"events",
             {{"available", no_events.empty()}, {"reason", no_events.empty() ? Json() : Json(no_events)}}},
            {"warnings", Json::array()}};
        for (const auto& [name, message] : hazards)
            report["warnings"].push_back({{"name", name}, {"message", message}});
        std::cout << json_text(report, 2) << "\n";
        return kSuccess;
    }

    Table table{.columns = {{"what"}, {"here"}}};
    table.rows = {
        {"processor", machine.processor},
        {"cores", fmt::format("{} physical, {} logical", machine.cores, machine.logical_processors)},
        {"instruction sets", joined(instruction_sets(), " ")},
        {"governor", machine.governor.value_or("unknown")},
        {"CPU quota", machine.cpu_quota ? fmt::format("{:.2f} cores", *machine.cpu_quota) : "none"},
        {"core clock", fmt::format("{:.2f} GHz ({})", gigahertz, clock.source)},
        {"time-stamp counter", tsc ? fmt::format("{:.2f} ticks per cycle", *tsc / gigahertz) : "none"},
        {"reading the clock", fmt::format("{} ns", significant(reading))},
        {"hand-off between cores",
         round_trip ? fmt::format("{} ns there and back", significant(*round_trip)) : "needs two cores"},
        {"waking a thread", fmt::format("{} µs", significant(wake_up / 1000))},
        {"creating and joining a thread", fmt::format("{} µs", significant(creation / 1000))},
        {"calm moments",
         fmt::format("{:.0f}% on one core{}", 100 * calm.front(),
                     calm.size() > 1 ? fmt::format(", {:.0f}% on two", 100 * calm.back()) : "")},
        {"event counts", no_events.empty() ? "in the records" : "none: " + no_events},
    };
    for (const auto& [name, message] : hazards)
        table.notes.push_back(fmt::format("Warning ({}): {}.", name, message));
    if (hazards.empty()) table.notes.emplace_back("Nothing found that would spoil a measurement.");
    print({&table, 1});
    return kSuccess;
}

}  // namespace ecbench
