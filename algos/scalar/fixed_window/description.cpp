#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/counted.hpp"
#include "algos/scalar/fixed_window/engine.hpp"
#include "algos/scalar/options.hpp"

namespace ecbench {
namespace {

constexpr Code kFixedWindowCode{"algos/scalar/fixed_window/engine.hpp", "new_fixed_window"};

void resolve_fixed_window(const Task& task, Settings& settings) {
    resolve_arithmetic(task, settings);
    // A binary curve's additions are cheaper, and its table is dearer.
    const Curve& curve = *task.curve;
    resolve_odd_window(curve, settings, curve.field.is_binary() || curve.order.bit_length() <= 256 ? 4 : 5,
                       5);
}

std::unique_ptr<Engine> prepare_fixed_window(const Setup& setup) {
    const auto make =
        compiled_or_counted<false>(kFixedWindowCode, setup, []<class K>(K) { return &new_fixed_window<K>; });
    return std::unique_ptr<Engine>(make(setup.curve(), odd_windows(setup)));
}

}  // namespace

Algorithm fixed_window() {
    return {.name = "fixed-window",
            .summary = "signed fixed windows over an affine table",
            .factories = for_scalar_mul(prepare_fixed_window),
            .options = {&kOddWindow, &kEndomorphism, &kCurveIsa, &kEncoding, &kLimbs},
            .accepts = with_ladder("fixed windows have no formulas for a Jacobi quartic"),
            .constant_time = true,
            .resolve = resolve_fixed_window,
            .modules = modules_of<kFixedWindowCode>};
}

}  // namespace ecbench
