// Instantiates the prime-curve algorithms that use vector lanes. CMake compiles this file once per
// instruction set.
#include "algos/curve/prime/affine_steps.hpp"
#include "algos/curve/prime/lane_ladder.hpp"
#include "algos/field/prime/primes.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

/// Calls `make` with the shape of the curve's prime.
template <class Make>
auto on_shape(const Curve& curve, Make make) -> decltype(make(LaneShape<kPrime256>{})) {
    const auto is = [&](const Natural& prime) {
        return __builtin_memcmp(&curve.p, &prime, sizeof prime) == 0;
    };
    if (is(kPrime192)) return make(LaneShape<kPrime192>{});
    if (is(kPrime224)) return make(LaneShape<kPrime224>{});
    if (is(kPrime256)) return make(LaneShape<kPrime256>{});
    if (is(kPrime384)) return make(LaneShape<kPrime384>{});
    if (is(kPrime521)) return make(LaneShape<kPrime521>{});
    if (is(kPrime25519)) return make(LaneShape<kPrime25519>{});
    return {};
}

template <class S, int Lanes = 8>
LadderSteps* ladder_with(const Curve& curve, int lanes) {
    // NEON's registers have two lanes.
    if constexpr (Lanes < 2 || kLanes < 4)
        return nullptr;
    else
        return lanes == Lanes ? new PrimeLaneLadder<S, Lanes>(curve)
                              : ladder_with<S, Lanes - 1>(curve, lanes);
}

LadderSteps* new_prime_lane_ladder(const Curve& curve, int lanes) {
    return on_shape(curve, [&]<class S>(S) { return ladder_with<S>(curve, lanes); });
}

Multiplier* new_prime_batch(const Curve& curve, const OddWindows& windows, Steps steps) {
    return on_shape(curve, [&]<class S>(S) -> Multiplier* {
        return new BatchWindow<PrimeLanes<S>, JacobianSteps<LaneResidue<S, Vector>>>(curve, windows, steps);
    });
}

}  // namespace

constinit const CurveLanes kPrimeLanes{new_prime_lane_ladder, new_prime_batch};

}  // namespace ecbench::ECBENCH_BACKEND
