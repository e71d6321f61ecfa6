#include "algos/curve/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/right_to_left.hpp"
#include "algos/scalar/sequential.hpp"

namespace ecbench {
namespace {

void resolve_halving(const Curve& curve, Settings& settings) {
    resolve_arithmetic(curve, settings);
    settings.choose(kWindow, curve.field_bits() < 230 ? 4 : 5);
}

std::unique_ptr<Multiplier> prepare_halving(const Setup& setup) {
    return std::make_unique<Sequential<RightToLeft>>(Chain::halvings(make_halving_group(setup)),
                                                     setup.curve.order, digit_width(setup.settings));
}

}  // namespace

Algorithm halve_and_add() {
    return {.name = "halve-and-add",
            .summary = "Robert's Algorithm 2, on Knudsen's point halving",
            .options = {&kRecoding, &kWindow, &kBinaryCoordinates, &kBinaryIsa, &kEncoding},
            .objection = needs_halving,
            .resolve = resolve_halving,
            .prepare = prepare_halving};
}

}  // namespace ecbench
