#include "algos/isa/processor.hpp"

#include <array>

#include "algos/base/lists.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace ecbench {

namespace {

std::vector<std::string_view>& known_sets() {
    static std::vector<std::string_view> sets = [] {
        std::vector<std::string_view> found;
#if defined(__x86_64__)
// The built-in takes only literals. Unlike CPUID alone, it asks whether the system saves the registers.
#define ECBENCH_PROBE(name) \
    if (__builtin_cpu_supports(name)) found.emplace_back(name)
        ECBENCH_PROBE("sse4.1");
        ECBENCH_PROBE("pclmul");
        ECBENCH_PROBE("avx2");
        ECBENCH_PROBE("bmi2");
        ECBENCH_PROBE("avx512vl");
        ECBENCH_PROBE("avx512bw");
        ECBENCH_PROBE("avx512dq");
        ECBENCH_PROBE("avx512ifma");
        ECBENCH_PROBE("vpclmulqdq");
#undef ECBENCH_PROBE
        // Older compilers have no name for ADX. It needs nothing of the system.
        std::array<unsigned, 4> r{};
        if (__get_cpuid_count(7, 0, r.data(), &r[1], &r[2], &r[3]) != 0 && (r[1] & bit_ADX) != 0)
            found.emplace_back("adx");
#elif defined(__aarch64__)
        if ((getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0) found.emplace_back("neon");
        if ((getauxval(AT_HWCAP) & HWCAP_PMULL) != 0) found.emplace_back("pmull");
#endif
        return found;
    }();
    return sets;
}

}  // namespace

const std::vector<std::string_view>& instruction_sets() {
    return known_sets();
}

void assume_instruction_set(std::string_view name) {
    append_once(known_sets(), name);
}

std::string_view first_missing(std::span<const std::string_view> needed) {
    const auto& sets = instruction_sets();
    for (const std::string_view name : needed) {
        if (!name.empty() && !contains(sets, name)) return name;
    }
    return {};
}

bool is_zen5_or_later() {
#if defined(__x86_64__)
    constexpr unsigned kZen5 = 26;
    std::array<unsigned, 4> r{};
    __cpuid(1, r[0], r[1], r[2], r[3]);
    return __builtin_cpu_is("amd") && (r[0] >> 8 & 0xf) + (r[0] >> 20 & 0xff) >= kZen5;
#else
    return false;
#endif
}

bool emulated() {
#if defined(__x86_64__)
    // The hypervisor's name, which for QEMU's translator is TCGTCGTCGTCG.
    std::array<unsigned, 4> r{};
    __cpuid(0x40000000, r[0], r[1], r[2], r[3]);
    return std::string_view(reinterpret_cast<const char*>(&r[1]), 3 * sizeof(unsigned)) == "TCGTCGTCGTCG";
#elif defined(__aarch64__)
    // QEMU's default processor has the implementer 0 and the part 'Q'. Guests on Apple's chips have that
    // implementer too.
    if ((getauxval(AT_HWCAP) & HWCAP_CPUID) == 0) return false;
    unsigned long identity = 0;
    asm("mrs %0, midr_el1" : "=r"(identity));
    return (identity >> 24 & 0xff) == 0 && (identity >> 4 & 0xfff) == 'Q';
#else
    return false;
#endif
}

}  // namespace ecbench
