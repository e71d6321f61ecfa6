#include "cli/measure/machine.hpp"

#include <sys/utsname.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "algos/processor.hpp"
#include "cli/text/format.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

namespace fs = std::filesystem;

template <class Value>
std::optional<Value> first_word(const fs::path& file) {
    Value value{};
    return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

std::string cpuinfo_field(const fs::path& root, std::string_view key) {
    std::ifstream file(root / "proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        const std::size_t colon = line.find(':');
        if (colon != std::string::npos && trim(line.substr(0, colon)) == key)
            return std::string(trim(line.substr(colon + 1)));
    }
    return "";
}

std::optional<double> quota_of_group(const fs::path& group) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        quota = first_word<double>(group / "cpu.cfs_quota_us").value_or(0);
        period = first_word<double>(group / "cpu.cfs_period_us").value_or(0);
    }
    return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

/// Lines of /proc/self/cgroup are "id:controllers:path". Version 2 names no controllers.
std::optional<double> read_quota(const fs::path& root) {
    std::optional<double> tightest;
    std::ifstream file(root / "proc/self/cgroup");
    for (std::string line; std::getline(file, line);) {
        const std::vector<std::string> fields = split(line, ':');
        if (fields.size() < 3) continue;
        for (fs::path group = fs::path(fields[2]).relative_path();; group = group.parent_path()) {
            const auto quota = quota_of_group(root / "sys/fs/cgroup" / fields[1] / group);
            if (quota && (!tightest || *quota < *tightest)) tightest = quota;
            if (group.empty()) break;
        }
    }
    return tightest;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace

Machine Machine::read(const fs::path& root) {
    const fs::path cpus = root / "sys/devices/system/cpu";
    const Cores& allowed = ecbench::cores();
    Machine machine{.processor = cpuinfo_field(root, "model name"),
                    .cores = allowed.physical,
                    .processors = static_cast<int>(allowed.processors.size())};
    if (machine.processor.empty()) machine.processor = "unknown processor";
    if (const std::string model = cpuinfo_field(root, "model"); !model.empty()) {
        machine.processor += concat(" (family ", cpuinfo_field(root, "cpu family"), ", model ", model, ")");
    }
    machine.governor = first_word<std::string>(cpus / concat("cpu", allowed.processors.front()) /
                                               "cpufreq/scaling_governor");
    if (const auto boost = first_word<int>(cpus / "cpufreq/boost")) machine.turbo = *boost != 0;
    if (const auto no_turbo = first_word<int>(cpus / "intel_pstate/no_turbo")) machine.turbo = *no_turbo == 0;
    if (const auto active = first_word<int>(cpus / "smt/active")) machine.hyperthreading = *active != 0;
    machine.cpu_quota = read_quota(root);
    machine.virtual_machine = cpuinfo_field(root, "flags").find("hypervisor") != std::string::npos;
    machine.load = first_word<double>(root / "proc/loadavg").value_or(0);
    return machine;
}

Json Machine::to_json() const {
    utsname system{};
    uname(&system);
    return {{"processor", processor},
            {"cores", cores},
            {"logical_processors", processors},
            {"instruction_sets", instruction_sets()},
            {"governor", or_null(governor)},
            {"turbo", or_null(turbo)},
            {"hyperthreading", or_null(hyperthreading)},
            {"cpu_quota", or_null(cpu_quota)},
            {"virtual", virtual_machine},
            {"system", concat(system.sysname, " ", system.release, " ", system.machine)}};
}

std::vector<Machine::Hazard> Machine::hazards() const {
    std::vector<Hazard> found;
    const auto check = [&](bool present, std::string_view name, const auto&... message) {
        if (present) found.push_back({name, concat(message...)});
    };
    check(turbo.value_or(false), "turbo",
          "turbo is on, so two busy cores may run slower than one; turn it off in the firmware or under "
          "/sys/devices/system/cpu");
    check(!turbo, "turbo",
          "whether turbo is on cannot be read here; the clock may change with load and heat");
    check(governor && *governor != "performance", "governor", "the frequency governor is ",
          governor.value_or(""), "; set it with cpupower frequency-set -g performance");
    check(hyperthreading.value_or(false) || processors > cores, "shared-cores",
          "hyperthreading is on; any work on a core's other thread slows the one being timed");
    check(
        virtual_machine, "shared-cores",
        "this is a virtual machine; its cores may be shared with other guests, so trust ratios within a run");
    check(cpu_quota && *cpu_quota < processors, "cpu-quota", "a control group limits this process to ",
          fixed(cpu_quota.value_or(0), 2), " cores' worth of time; threads stall when that is used up");
    check(emulated(), "emulated", "this processor is emulated; cases will be checked and not timed");
    check(cores < 2, "one-core", "only one core is available; threaded cases will be marked oversubscribed");
    check(load > 0.75 * processors, "load", "the load average is ", fixed(load, 2),
          "; stop other work before measuring");
    return found;
}

}  // namespace ecbench
