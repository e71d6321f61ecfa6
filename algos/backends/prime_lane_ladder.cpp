// lane-ladder on prime curves. It needs registers of four lanes or more.
#include "algos/backends/generic_lanes.hpp"
#include "algos/backends/tuned_fields.hpp"
#include "algos/curve/montgomery/lane_ladder.hpp"
#include "algos/curve/weierstrass/generic_lane_ladder.hpp"
#include "algos/curve/weierstrass/lane_ladder.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

LadderSteps* new_lane_ladder(const FieldRequest& request, int lanes) {
    const Curve& curve = request.curve;
    if (request.tuned < 0) {
        return on_generic_residue<OnVectors>(curve.field, [&]<class F>(const F&) -> LadderSteps* {
            if (TwoForms::exist(curve))
                return new FourLaneLadder<GenericLanes<F>, MontgomeryLaneStep<F>>(curve);
            return new FourLaneLadder<GenericLanes<F>, GeneralLaneStep<F>>(curve);
        });
    }
    return on_tuned_prime(request, [&]<class T>(T) -> LadderSteps* {
        using S = LaneShape<T::kP>;
        using L = PrimeLanes<S, Quad>;
        if constexpr (T::kOtherModels) {
            if (TwoForms::exist(curve))
                return new FourLaneLadder<L, MontgomeryLaneStep<typename L::Field>>(curve);
        }
        if constexpr (T::kA == A::kGeneral) {
            return new FourLaneLadder<L, GeneralLaneStep<typename L::Field>>(curve);
        } else {
            if (lanes == 8) return new FourLaneLadder<L, BosStep<S, T::kA, AtOnce>>(curve, lanes);
            return new FourLaneLadder<L, BosStep<S, T::kA, InPasses>>(curve, lanes);
        }
    });
}

}  // namespace

extern constinit const LaneCode prime_lane_ladder{new_lane_ladder, nullptr, nullptr, {}};

}  // namespace ecbench::ECBENCH_BACKEND
