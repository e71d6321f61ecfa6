// Instantiates the binary-curve algorithms that use four lanes. CMake compiles this file once per instruction
// set.
#include "algos/curve/binary/affine_steps.hpp"
#include "algos/curve/binary/lane_ladder.hpp"
#include "algos/field/binary/fields.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

LadderSteps* new_binary_lane_ladder(const Curve& curve, int /*lanes*/) {
    return on_field(curve.modulus, [&]<class E>(const E&) -> LadderSteps* {
        return new BinaryLaneLadder<BinaryLanes<E, Element<E::kModulus, BlockQuad>>>(curve);
    });
}

Multiplier* new_binary_batch(const Curve& curve, const OddWindows& windows, Steps steps) {
    return on_field(curve.modulus, [&]<class E>(const E&) -> Multiplier* {
        using L = BinaryLanes<E, Element<E::kModulus, BlockQuad>>;
        return new BatchWindow<L, LambdaSteps<typename L::Field>>(curve, windows, steps);
    });
}

}  // namespace

constinit const CurveLanes kBinaryLanes{new_binary_lane_ladder, new_binary_batch};

}  // namespace ecbench::ECBENCH_BACKEND
