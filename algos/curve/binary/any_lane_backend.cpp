// As lane_backend.cpp, on the run-time field.
#include "algos/curve/binary/affine_steps.hpp"
#include "algos/curve/binary/lane_ladder.hpp"
#include "algos/field/binary/any_element.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

using AnyQuads = BinaryLanes<AnyElement<>, AnyElement<BlockQuad>>;

LadderSteps* new_any_binary_lane_ladder(const Curve& curve, int /*lanes*/) {
    return new BinaryLaneLadder<AnyQuads>(curve);
}

Multiplier* new_any_binary_batch(const Curve& curve, const OddWindows& windows, Steps steps) {
    return new BatchWindow<AnyQuads, LambdaSteps<AnyQuads::Field>>(curve, windows, steps);
}

}  // namespace

constinit const CurveLanes kAnyBinaryLanes{new_any_binary_lane_ladder, new_any_binary_batch};

}  // namespace ecbench::ECBENCH_BACKEND
