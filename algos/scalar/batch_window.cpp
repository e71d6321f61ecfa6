#include "algos/backends/dispatch.hpp"

#include "algos/scalar/algorithms.hpp"

namespace ecbench {
namespace {

constexpr std::array<Choice, 2> kStepsChoices{
    {{"projective", Steps::kProjective}, {"affine", Steps::kAffine}}};
constexpr Option kStepKind{.name = "steps",
                           .help = "affine steps share an inversion each, and so need a large batch",
                           .choices = kStepsChoices,
                           .fallback = static_cast<int>(Steps::kProjective),
                           .only_for = Operation::kScalarMul,
                           .selects_code = true};

void resolve_batch_window(const Task& task, Settings& settings) {
    const Curve& curve = *task.curve;
    resolve_lanes(batch_family(curve), task, settings);
    if (task.operation == Operation::kXOnlyMul) return settings.mark_unused(kEndomorphism);
    resolve_odd_window(curve, settings,
                       OddWindows::fit(curve.order, 5)   ? 5
                       : OddWindows::fit(curve.order, 4) ? 4
                                                         : 2,
                       5);
}

std::unique_ptr<Multiplier> prepare_batch_window(const Setup& setup) {
    const Curve& curve = setup.curve();

    const LaneCode& code = lane_code(batch_family(curve), setup);
    const FieldRequest request{curve, tuned_index(curve)};
    return std::unique_ptr<Multiplier>(
        setup.task.operation == Operation::kXOnlyMul
            ? code.new_batch_ladder(request)
            : code.new_batch(request, odd_windows(setup), setup.settings.get<Steps>(kStepKind)));
}

}  // namespace

Algorithm batch_window() {
    return {
        .name = "batch-window",
        .summary = "signed fixed windows, or for x alone a ladder, with one multiplication in each SIMD lane",
        .factories = with_x_only_mul(prepare_batch_window),
        .options = {&kOddWindow, &kEndomorphism, &kStepKind, &kBatchIsa, &kEncoding},
        .accepts = with_ladder("the lanes have no formulas for a Jacobi quartic"),
        .constant_time = true,
        .resolve = resolve_batch_window};
}

}  // namespace ecbench
