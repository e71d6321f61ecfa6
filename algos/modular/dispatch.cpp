#include "algos/modular/dispatch.hpp"

#include <algorithm>

#include "algos/algorithm.hpp"
#include "algos/processor.hpp"

namespace ecbench {
namespace {

struct KernelTarget {
    Isa isa;
    std::array<std::string_view, 3> needs;  ///< As the flags in cmake/Backends.cmake.
    const WordKernels* words;
    const LaneKernels* lanes;
};

/// Fastest first.
constexpr std::array kKernelTargets{
    KernelTarget{
        Isa::kIfma, {"avx512ifma", "avx512vl", "avx512dq"}, nullptr, ECBENCH_ON_X86(ifma::kLaneKernels)},
    KernelTarget{Isa::kAvx2, {"avx2"}, nullptr, ECBENCH_ON_X86(avx2::kLaneKernels)},
    KernelTarget{Isa::kSse41, {"sse4.1"}, nullptr, ECBENCH_ON_X86(sse41::kLaneKernels)},
    KernelTarget{Isa::kNeon, {"neon"}, nullptr, ECBENCH_ON_ARM(neon::kLaneKernels)},
    KernelTarget{Isa::kAdx, {"adx", "bmi2"}, ECBENCH_ON_X86(adx::kWordKernels), nullptr},
    KernelTarget{Isa::kPortable, {}, &portable::kWordKernels, &portable::kLaneKernels},
};

const KernelTarget& kernel_target(const Settings& settings) {
    const auto isa = settings.get<Isa>(kWordIsa);
    return *std::find_if(kKernelTargets.begin(), kKernelTargets.end(),
                         [&](const KernelTarget& target) { return target.isa == isa; });
}

}  // namespace

void resolve_isa(const Option& isa, Settings& settings) {
    for (const KernelTarget& target : kKernelTargets) {
        if (!isa.name_of(static_cast<int>(target.isa)).empty() && first_missing(target.needs).empty())
            settings.choose(isa, target.isa);
    }
    const std::string_view missing = first_missing(kernel_target(settings).needs);
    if (!missing.empty()) fail_for_lack("isa=" + isa.text_of(settings.get(isa)), missing);
}

const WordKernels& word_kernels(const Settings& settings) {
    return *kernel_target(settings).words;
}

const LaneKernels& lane_kernels(const Settings& settings) {
    return *kernel_target(settings).lanes;
}

}  // namespace ecbench
