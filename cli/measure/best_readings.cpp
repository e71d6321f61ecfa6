// What is known of the probe's best readings before a run begins.
#include <unistd.h>

#include <ctime>

#include "algos/isa/processor.hpp"
#include "algos/modules/cache.hpp"
#include "cli/measure/machine.hpp"
#include "cli/measure/probe.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

struct BestReading {
    int kind = 0;
    double value = 0;
    std::int64_t time = 0;

    void members(Archive& a) { ECBENCH_MEMBERS(kind, value, time); }
};

/// Another build may align the probe's loops otherwise, and other cores may be further apart.
const std::string& readings_key() {
    static const std::string key =
        fmt::format("the best readings of {} on {}, {}, {}", executable_hash(), host_name(),
                    Machine::read().processor, joined(cores().processors, " "));
    return key;
}

/// Old ones are forgotten, since a virtual machine may have moved to another host for good.
std::vector<BestReading> recent_readings() {
    constexpr std::int64_t kWeek = 7 * 86400;
    try {
        auto all =
            Archive::read<std::vector<BestReading>>(parse_json(read_cached(readings_key()).value_or("[]")));
        std::erase_if(all, [](const BestReading& one) { return one.time + kWeek < std::time(nullptr); });
        return all;
    } catch (const Misshapen&) {
        return {};
    }
}

/// Intel's and AMD's cores with ADX do four additions a cycle or more, but for the Xeon Phi. A product takes
/// at least three cycles, so the probe's additions then take no longer than its chain.
bool has_four_adders() {
#if defined(__x86_64__)
    return (__builtin_cpu_is("intel") || __builtin_cpu_is("amd")) && contains(instruction_sets(), "adx") &&
           Machine::read().processor.find("Phi") == std::string::npos;
#else
    return false;
#endif
}

/// Within one cache of a Zen 3 or later, a round trip takes 65 to 180 ns, and between two over 400. A host
/// may keep two virtual cores in different caches for a whole run, whatever it tells its guest.
bool are_neighbours_on_zen() {
#if defined(__x86_64__)
    return __builtin_cpu_is("amd") && contains(instruction_sets(), "vpclmulqdq") &&
           cores().first_two_share_cache;
#else
    return false;
#endif
}

}  // namespace

Calm known_calm(CoreProbe& probe) {
    Calm calm;
    if (!probe_is_on()) return calm;
    if (has_four_adders()) calm.assume(Calm::kAdditions, 1.1);
    // The loop reads 0.98 with all 448 entries of the reorder buffer, and over 1.6 with half of them.
    if (is_zen5_or_later()) calm.assume(Calm::kOverlap, 1.1);
    if (are_neighbours_on_zen()) calm.assume(2, 110);
    for (const BestReading& best : recent_readings()) calm.assume(best.kind, best.value);
    const ScopedPin pin;
    for (const std::int64_t end = now_ns() + 30'000'000; now_ns() < end;) calm.learn(probe.read(1));
    return calm;
}

void remember(const Calm& calm) {
    const std::map<int, double> confirmed = calm.confirmed();
    if (confirmed.empty()) return;
    std::vector<BestReading> all = recent_readings();
    for (const auto& [kind, value] : confirmed) {
        BestReading* known = find_in(all, kind, &BestReading::kind);
        if (known == nullptr) known = &all.emplace_back(BestReading{kind, value});
        *known = {kind, std::min(value, known->value), std::time(nullptr)};
    }
    write_cached(readings_key(), archived(all));
}

}  // namespace ecbench
