#include "algos/curve/dispatch.hpp"
#include "algos/curve/lane_dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {
namespace {

constexpr Option kFixedWindow{.name = "window",
                              .help = "bits in a signed odd digit",
                              .min = OddWindows::kMinWindow,
                              .max = OddWindows::kMaxWindow};
constexpr std::array<Choice, 2> kStepsChoices{
    {{"projective", Steps::kProjective}, {"affine", Steps::kAffine}}};
constexpr Option kSteps{.name = "steps",
                        .help = "affine steps share an inversion each, and so need a large batch",
                        .choices = kStepsChoices,
                        .fallback = static_cast<int>(Steps::kProjective)};

void resolve_batch_window(const Curve& curve, Settings& settings) {
    resolve_curve_lanes(kBatchIsa, curve, settings);
    const auto fits = [&](int window) { return OddWindows::fit(curve.order, window); };
    settings.choose(kFixedWindow, fits(5) ? 5 : fits(4) ? 4 : 2);
    if (!fits(settings.get(kFixedWindow))) {
        throw Inapplicable("window=" + std::to_string(settings.get(kFixedWindow)) + " does not suit " +
                           std::string(curve.name) +
                           ": the order must be longer than two windows, and its digits must fit 576 bits");
    }
}

std::unique_ptr<Multiplier> prepare_batch_window(const Setup& setup) {
    const OddWindows windows(setup.curve.order, setup.settings.get(kFixedWindow));
    return owned(curve_lanes(setup, true).new_batch(setup.curve, windows, setup.settings.get<Steps>(kSteps)),
                 setup);
}

}  // namespace

Algorithm batch_window() {
    return {.name = "batch-window",
            .summary = "signed fixed windows, one multiplication in each SIMD lane",
            .options = {&kFixedWindow, &kSteps, &kBatchIsa},
            .constant_time = true,
            .objection = [](const Curve& curve) -> std::string_view {
                return curve.form == CurveForm::kJacobiQuartic
                           ? "the lanes need a Weierstrass or binary curve"
                           : "";
            },
            .resolve = resolve_batch_window,
            .prepare = prepare_batch_window};
}

}  // namespace ecbench
