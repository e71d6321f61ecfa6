// The code on prime curves that has an operation in each lane.
#include "algos/backends/generic_lanes.hpp"
#include "algos/backends/sum_code.hpp"
#include "algos/backends/tuned_fields.hpp"
#include "algos/curve/batch_ladder.hpp"
#include "algos/curve/edwards/windows.hpp"
#include "algos/curve/montgomery/ladder.hpp"
#include "algos/curve/weierstrass/affine_steps.hpp"
#include "algos/curve/weierstrass/ladder.hpp"
#include "algos/field/prime/lanes.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

/// Returns make<lanes, Formulas>().
auto on_prime_lanes(const FieldRequest& request, auto make) {
    if (request.tuned < 0) {
        return on_generic_residue<OnVectors>(request.curve.field, [&]<class F>(const F&) {
            return make.template operator()<GenericLanes<F>, AnyPrime>();
        });
    }
    return on_tuned_prime(
        request, [&]<class T>(T) { return make.template operator()<PrimeLanes<LaneShape<T::kP>>, T>(); });
}

constexpr auto kOnLaneSteps = [](const FieldRequest& request, auto make) {
    return on_prime_lanes(request, [&]<class L, class T>() {
        using F = typename L::Field;
        if constexpr (T::kOtherModels) {
            if (TwoForms::exist(request.curve))
                return make.template operator()<L, ExtendedSteps<F, T::kEdwardsA>>();
        }
        return make.template operator()<L, JacobianSteps<F, T::kA>>();
    });
};

Multiplier* new_batch(const FieldRequest& request, const OddWindows& windows, Steps steps) {
    return kOnLaneSteps(request, [&]<class L, class C>() -> Multiplier* {
        return new BatchWindow<L, C>(request.curve, windows, steps);
    });
}

Multiplier* new_batch_ladder(const FieldRequest& request) {
    const Curve& curve = request.curve;
    return on_prime_lanes(request, [&]<class L, class T>() -> Multiplier* {
        using F = typename L::Field;
        if constexpr (T::kOtherModels) {
            if (TwoForms::exist(curve)) return new BatchLadder<L, MontgomeryXOnly<F, T::kA24>>(curve);
        }
        return new BatchLadder<L, WeierstrassXOnly<F, T::kA>>(curve);
    });
}

}  // namespace

extern constinit const LaneCode prime_lanes{nullptr, new_batch, new_batch_ladder, kSumCode<kOnLaneSteps>};

}  // namespace ecbench::ECBENCH_BACKEND
