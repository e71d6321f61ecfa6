// What the descriptions of the GPU algorithms have in common.
#pragma once

#include <algorithm>
#include <cstddef>

#include "algos/base/errors.hpp"
#include "algos/base/lists.hpp"
#include "algos/engine/multiplier.hpp"
#include "gpu/algorithms.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/devices.hpp"

namespace ecbench {

/// It is also an OnDevice. Its buffers are made in the first call of each new size.
std::unique_ptr<Multiplier> device_multiplier(Device& device, const Curve& curve, KernelPlan plan);

using ResolveKernel = void (*)(const Task&, Settings&);
using BuildKernel = KernelPlan (*)(const Task&, const Settings&);

template <ResolveKernel Resolve, BuildKernel Build>
GpuAlgorithm on_device(Algorithm description) {
    append(description.options, std::array{&kDevice});
    description.on_device = true;
    description.missing = why_no_device;
    description.resolve = [](const Task& task, Settings& settings) {
        resolve_device(settings);
        Resolve(task, settings);
    };
    return {std::move(description), [](const Task& task, Settings& settings) {
                Resolve(task, settings);
                return Build(task, settings);
            }};
}

template <ResolveKernel Resolve, BuildKernel Build>
GpuAlgorithm on_curves(std::string_view name, std::string_view summary,
                       const std::vector<const Option*>& options) {
    const auto prepare = [](const Setup& setup) {
        return device_multiplier(device_of(setup.settings), setup.curve(), Build(setup.task, setup.settings));
    };
    return on_device<Resolve, Build>(
        {.name = name,
         .summary = summary,
         .factories = for_scalar_mul(prepare),
         .options = options,
         .accepts = {{&kWeierstrass}, "the kernels need a prime Weierstrass curve"}});
}

template <ResolveKernel Resolve, BuildKernel Build>
GpuAlgorithm on_moduli(std::string_view name, std::string_view summary,
                       const std::vector<const Option*>& options, decltype(Factory::prepare) prepare) {
    return on_device<Resolve, Build>(
        {.name = name,
         .summary = summary,
         .factories = {{{Operation::kModExp, Operation::kModMul}, std::move(prepare)}},
         .options = options,
         .restriction = [](const Task& task) { return why_too_long_for_device(task.bits); }});
}

inline constexpr std::array kBlockSamples{32, 96};
inline constexpr Option kBlockSize{
    .name = "block_size", .help = "threads in a block", .min = 1, .max = 1 << 20, .samples = kBlockSamples};

inline constexpr std::array<Choice, 2> kGpuLimbChoices{{{"nails28", 28}, {"full32", 32}}};
inline constexpr Option kGpuLimbs{.name = "limbs",
                                  .help = "28 bits with room for carries, as in 2008, or whole words",
                                  .choices = kGpuLimbChoices,
                                  .fallback = 32,
                                  .selects_code = true};

inline constexpr Option kGpuWindow{.name = "window",
                                   .help = "bits of the exponent in a digit",
                                   .min = 1,
                                   .max = 6,
                                   .only_for = Operation::kModExp};

inline bool on_cpu_device(const Settings& settings) {
    return settings.has(kDevice) && !device_of(settings).info().gpu;
}

/// A block holds whole operations. A CPU runs a block's threads in turn, padding too, so there it is small.
inline void resolve_block(Settings& settings, int on_gpu, int width) {
    settings.choose(kBlockSize, on_cpu_device(settings) ? std::max(8, 2 * width) : on_gpu);
    if (settings.get(kBlockSize) % width == 0) return;
    throw Inapplicable("block_size={} is not a multiple of the {} threads of one operation",
                       settings.get(kBlockSize), width);
}

}  // namespace ecbench
