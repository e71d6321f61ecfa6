// The binary-curve algorithms that use lanes.
#include "algos/backends/sum_code.hpp"
#include "algos/backends/tuned_fields.hpp"
#include "algos/curve/batch_ladder.hpp"
#include "algos/curve/binary/affine_steps.hpp"
#include "algos/curve/binary/lane_ladder.hpp"
#include "algos/field/binary/generic_element.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

/// Returns make<BinaryLanes>().
template <class V>
auto on_lanes(const FieldRequest& request, auto make) {
    if (request.tuned < 0)
        return make.template operator()<BinaryLanes<GenericElement<>, GenericElement<V>>>();
    return on_tuned_polynomial(request, [&]<BinaryModulus F>() {
        return make.template operator()<BinaryLanes<Element<F>, Element<F, V>>>();
    });
}

LadderSteps* new_lane_ladder(const FieldRequest& request, int /*lanes*/) {
    return on_lanes<BlockQuad>(
        request, [&]<class L>() -> LadderSteps* { return new BinaryLaneLadder<L>(request.curve); });
}

constexpr auto kOnLaneSteps = [](const FieldRequest& request, auto make) {
    return on_lanes<WidestBlock>(
        request, [&]<class L>() { return make.template operator()<L, LambdaSteps<typename L::Field>>(); });
};

Multiplier* new_batch(const FieldRequest& request, const OddWindows& windows, Steps steps) {
    return kOnLaneSteps(request, [&]<class L, class C>() -> Multiplier* {
        return new BatchWindow<L, C>(request.curve, windows, steps);
    });
}

Multiplier* new_batch_ladder(const FieldRequest& request) {
    return on_lanes<WidestBlock>(request, [&]<class L>() -> Multiplier* {
        return new BatchLadder<L, BinaryXOnly<typename L::Field>>(request.curve);
    });
}

}  // namespace

extern constinit const LaneCode binary_lanes{new_lane_ladder, new_batch, new_batch_ladder,
                                             kSumCode<kOnLaneSteps>};

}  // namespace ecbench::ECBENCH_BACKEND
