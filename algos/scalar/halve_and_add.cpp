#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/groups.hpp"
#include "algos/scalar/right_to_left.hpp"
#include "algos/scalar/sequential.hpp"

namespace ecbench {
namespace {

void resolve_halving(const Task& task, Settings& settings) {
    const Curve& curve = *task.curve;
    resolve_arithmetic(task, settings);
    settings.choose(kWindow, usual_window(curve.field.bits()));
}

std::unique_ptr<Multiplier> prepare_halving(const Setup& setup) {
    return std::make_unique<Sequential<RightToLeft>>(Chain::halvings(make_halving_group(setup)),
                                                     setup.curve().order, digit_width(setup.settings));
}

}  // namespace

Algorithm halve_and_add() {
    return {.name = "halve-and-add",
            .summary = "Robert's Algorithm 2, on Knudsen's point halving",
            .factories = for_scalar_mul(prepare_halving),
            .options = {&kRecoding, &kWindow, &kBinaryCoordinates, &kBinaryIsa, &kEncoding},
            .accepts = with_halving(),
            .restriction = why_no_halving,
            .resolve = resolve_halving,
            .modules = modules_of<kGroupCode>};
}

}  // namespace ecbench
