// What the descriptions of all GPU algorithms have in common.
#pragma once

#include "gpu/algorithms.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/device_multiplier.hpp"
#include "gpu/devices.hpp"

namespace ecbench {

using ResolveOnCurve = void (*)(const Curve&, Settings&);
using BuildOnCurve = KernelPlan (*)(const Curve&, const Settings&);

template <ResolveOnCurve Resolve, BuildOnCurve Build>
GpuAlgorithm on_curves(std::string_view name, std::string_view summary, std::vector<const Option*> options) {
    options.push_back(&kDevice);
    const auto objection = [](const Curve& curve) -> std::string_view {
        return curve.form == CurveForm::kWeierstrass ? "" : "the kernels need a prime Weierstrass curve";
    };
    const auto resolve = [](const Curve& curve, Settings& settings) {
        resolve_device(settings);
        Resolve(curve, settings);
    };
    const auto prepare = [](const Setup& setup) {
        return device_multiplier(device_of(setup.settings), setup.curve, Build(setup.curve, setup.settings));
    };
    return {.description = {.name = name,
                            .summary = summary,
                            .options = std::move(options),
                            .on_device = true,
                            .missing = why_no_device,
                            .objection = objection,
                            .resolve = resolve,
                            .prepare = prepare},
            .plan_on_curve = [](const Curve& curve, Settings& settings) {
                Resolve(curve, settings);
                return Build(curve, settings);
            }};
}

using ResolveForSize = void (*)(const ModularTask&, Settings&);
using BuildForSize = KernelPlan (*)(const ModularTask&, const Settings&);
using EngineFor = std::unique_ptr<ModularEngine> (*)(const ModularSetup&);

template <ResolveForSize Resolve, BuildForSize Build, EngineFor Engine>
GpuAlgorithm on_moduli(std::string_view name, std::string_view summary, std::vector<const Option*> options) {
    options.push_back(&kDevice);
    const auto objection = [](int bits, int /*b_bits*/) {
        return bits <= kMaxDeviceBits ? ""
                                      : "the kernels take moduli of up to " + std::to_string(kMaxDeviceBits) +
                                            " bits, not " + std::to_string(bits);
    };
    const auto resolve = [](const ModularTask& task, Settings& settings) {
        resolve_device(settings);
        Resolve(task, settings);
    };
    return {.description = {.name = name,
                            .summary = summary,
                            .operations = {Operation::kModExp, Operation::kModMul},
                            .options = std::move(options),
                            .on_device = true,
                            .missing = why_no_device,
                            .size_objection = objection,
                            .resolve_modular = resolve,
                            .prepare_modular = Engine},
            .plan_for_size = [](const ModularTask& task, Settings& settings) {
                Resolve(task, settings);
                return Build(task, settings);
            }};
}

}  // namespace ecbench
