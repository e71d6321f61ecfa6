#include "algos/backends/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {
namespace {

void resolve_fixed_window(const Task& task, Settings& settings) {
    resolve_arithmetic(task, settings);
    // A binary curve's additions are cheaper, and its table is dearer.
    const Curve& curve = *task.curve;
    resolve_odd_window(curve, settings, curve.field.is_binary() || curve.order.bit_length() <= 256 ? 4 : 5,
                       5);
}

}  // namespace

Algorithm fixed_window() {
    return {.name = "fixed-window",
            .summary = "signed fixed windows over an affine table",
            .factories = for_scalar_mul(make_fixed_window),
            .options = {&kOddWindow, &kEndomorphism, &kCurveIsa, &kEncoding, &kLimbs},
            .accepts = with_ladder("fixed windows have no formulas for a Jacobi quartic"),
            .constant_time = true,
            .yields_name = true,
            .resolve = resolve_fixed_window};
}

}  // namespace ecbench
