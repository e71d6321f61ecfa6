#include "algos/counting/counting.hpp"
#include "algos/field/prime/primes.hpp"
#include "algos/modular/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/left_to_right.hpp"
#include "algos/scalar/sequential.hpp"

namespace ecbench {
namespace {

std::string_view lane_jacobian_objection(const Curve& curve) {
    const bool known = curve.p == kPrime192 || curve.p == kPrime224 || curve.p == kPrime256;
    return known && curve.is_tuned()
               ? ""
               : "the three multipliers are built for a = -3 on the fields of P-192, P-224 and P-256";
}

std::unique_ptr<Multiplier> prepare_lane_jacobian(const Setup& setup) {
    std::shared_ptr<const Group> group;
    if (setup.counts != nullptr) {
        group = counting_group(setup.curve, Coordinates::kThreeMultipliers, *setup.counts);
    } else {
        group.reset(lane_kernels(setup.settings).new_three_lane_group(setup.curve));
    }
    return std::make_unique<Sequential<LeftToRight>>(Chain::doublings(group), setup.curve.order, 1);
}

}  // namespace

Algorithm lane_jacobian() {
    return {
        .name = "lane-jacobian",
        .summary = "the binary method with three products at once in SIMD lanes, after Martins and Sousa",
        .options = {&kNarrowLaneIsa},
        .objection = lane_jacobian_objection,
        .resolve = [](const Curve& /*curve*/, Settings& settings) { resolve_isa(kNarrowLaneIsa, settings); },
        .prepare = prepare_lane_jacobian};
}

}  // namespace ecbench
