#include "cli/measure/machine.hpp"

#include <sys/utsname.h>

#include <fstream>
#include <map>
#include <sstream>
#include <thread>

#include "algos/isa/processor.hpp"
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

/// Of the processor that times single threads, since the others may be of another kind.
std::string cpuinfo_field(const fs::path& root, std::string_view key) {
    std::ifstream file(root / "proc/cpuinfo");
    const std::string wanted = std::to_string(cores().processors.front());
    std::string processor;
    std::string found;
    for (std::string line; std::getline(file, line);) {
        const std::size_t colon = line.find(':');
        if (colon == std::string::npos) continue;
        const std::string_view name = trim(std::string_view(line).substr(0, colon));
        const std::string_view value = trim(std::string_view(line).substr(colon + 1));
        if (name == "processor") processor = value;
        if (name == key && (found.empty() || processor == wanted)) found = value;
    }
    return found;
}

/// Linux names no AArch64 processor. These are the codes of its MIDR register.
std::string arm_name(const std::string& implementer, const std::string& part) {
    const std::map<std::string, std::string_view> names{{"0x41", "Arm"},
                                                        {"0x41 0xd03", "Cortex-A53"},
                                                        {"0x41 0xd05", "Cortex-A55"},
                                                        {"0x41 0xd08", "Cortex-A72"},
                                                        {"0x41 0xd0b", "Cortex-A76"},
                                                        {"0x41 0xd0c", "Neoverse N1"},
                                                        {"0x41 0xd40", "Neoverse V1"},
                                                        {"0x41 0xd49", "Neoverse N2"},
                                                        {"0x41 0xd4f", "Neoverse V2"},
                                                        {"0x41 0xd84", "Neoverse V3"},
                                                        {"0x43", "Cavium"},
                                                        {"0x46", "Fujitsu"},
                                                        {"0x46 0x001", "A64FX"},
                                                        {"0x48", "HiSilicon"},
                                                        {"0x4e", "NVIDIA"},
                                                        {"0x51", "Qualcomm"},
                                                        {"0x61", "Apple"},
                                                        {"0x6d", "Microsoft"},
                                                        {"0xc0", "Ampere"}};
    std::string name(names.contains(implementer) ? names.at(implementer) : "AArch64");
    if (const auto core = names.find(implementer + " " + part); core != names.end())
        name += fmt::format(" {}", core->second);
    return fmt::format("{} (implementer {}, part {})", name, implementer, part);
}

std::string processor_name(const fs::path& root) {
    if (const std::string implementer = cpuinfo_field(root, "CPU implementer"); !implementer.empty())
        return arm_name(implementer, cpuinfo_field(root, "CPU part"));
    std::string name = cpuinfo_field(root, "model name");
    if (name.empty()) name = "unknown processor";
    const std::string model = cpuinfo_field(root, "model");
    return model.empty()
               ? name
               : fmt::format("{} (family {}, model {})", name, cpuinfo_field(root, "cpu family"), model);
}

/// The ticks of this process's processors so far: those that were not idle, and all.
std::array<double, 2> processor_ticks() {
    std::array<double, 2> sums{};
    std::ifstream file("/proc/stat");
    for (std::string line; std::getline(file, line);) {
        int processor = 0;
        std::istringstream fields(line.starts_with("cpu") && !line.starts_with("cpu ") ? line.substr(3) : "");
        if (!(fields >> processor) || !contains(cores().processors, processor)) continue;
        // User, nice, system, idle, waiting for a disk, and two kinds of interrupt.
        for (const bool busy : {true, true, true, false, false, true, true}) {
            double ticks = 0;
            fields >> ticks;
            sums = {sums[0] + (busy ? ticks : 0), sums[1] + ticks};
        }
    }
    return sums;
}

}  // namespace

double busy_processors() {
    const std::array before = processor_ticks();
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    const std::array after = processor_ticks();
    return static_cast<double>(cores().processors.size()) * (after[0] - before[0]) /
           std::max(1.0, after[1] - before[1]);
}

Machine Machine::read(const fs::path& root) {
    const fs::path cpus = root / "sys/devices/system/cpu";
    const Cores& allowed = ecbench::cores();
    Machine machine;
    machine.processor = processor_name(root);
    machine.cores = allowed.physical;
    machine.logical_processors = static_cast<int>(allowed.processors.size());
    for (const std::string_view set : ecbench::instruction_sets()) machine.instruction_sets.emplace_back(set);

    machine.governor = first_word<std::string>(cpus / fmt::format("cpu{}", allowed.processors.front()) /
                                               "cpufreq/scaling_governor");
    if (const auto boost = first_word<int>(cpus / "cpufreq/boost")) machine.turbo = *boost != 0;
    if (const auto no_turbo = first_word<int>(cpus / "intel_pstate/no_turbo")) machine.turbo = *no_turbo == 0;
    if (const auto active = first_word<int>(cpus / "smt/active")) machine.hyperthreading = *active != 0;
    machine.cpu_quota = read_cpu_quota(root);
    machine.is_virtual = cpuinfo_field(root, "flags").find("hypervisor") != std::string::npos;
    machine.load = first_word<double>(root / "proc/loadavg").value_or(0);
    utsname kernel{};
    uname(&kernel);
    machine.system = fmt::format("{} {} {}", kernel.sysname, kernel.release, kernel.machine);
    return machine;
}

std::vector<Machine::Hazard> Machine::hazards() const {
    std::vector<Hazard> found;
    const auto check = [&](bool present, std::string_view name, const std::string& message) {
        if (present) found.push_back({name, message});
    };
    check(turbo.value_or(false), "turbo",
          "turbo is on, so two busy cores may run slower than one; turn it off in the firmware or under "
          "/sys/devices/system/cpu");
    check(!turbo, "turbo",
          "whether turbo is on cannot be read here; the clock may change with load and heat");
    check(governor && *governor != "performance", "governor",
          fmt::format("the frequency governor is {}; set it with cpupower frequency-set -g performance",
                      governor.value_or("")));
    check(hyperthreading.value_or(false) || logical_processors > cores, "shared-cores",
          "hyperthreading is on; any work on a core's other thread slows the one being timed");
    check(
        is_virtual, "shared-cores",
        "this is a virtual machine; its cores may be shared with other guests, so trust ratios within a run");
    check(cpu_quota && *cpu_quota < logical_processors, "cpu-quota",
          fmt::format("a control group limits this process to {:.2f} cores' worth of time; threads stall "
                      "when that is used up",
                      cpu_quota.value_or(0)));
    check(emulated(), "emulated", "this processor is emulated; cases will be checked and not timed");
    check(cores < 2, "one-core", "only one core is available; threaded cases will be marked oversubscribed");
    check(busy_processors > 0.3, "load",
          fmt::format("other work keeps {:.1f} of these processors busy; stop it before measuring",
                      busy_processors));
    check(busy_processors <= 0.3 && load > 0.75 * logical_processors, "load",
          fmt::format("the load average is {:.2f}; stop other work before measuring", load));
    return found;
}

}  // namespace ecbench
