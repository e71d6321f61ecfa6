// López and Dahab's ladder in four lanes: a step is a round of products, one of squares, and another of
// products. No branch and no address depends on the scalar.
#pragma once

#include "algos/curve/binary/ladder.hpp"
#include "algos/field/binary/lanes.hpp"
#include "algos/scalar/ladder/ladder.hpp"

namespace ecbench {

template <class L>
class BinaryLaneLadder final : public LadderSteps {
    using F = typename L::Field;
    using Single = typename L::Single;

public:
    explicit BinaryLaneLadder(const Curve& curve) : fourth_root_b_(fourth_root_of_b<Single>(curve)) {}

    void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const override {
        // As in `ladder`: start from the neutral element, and choose only which point to double.
        const Single x = Single::from(problem.point.x);
        const F constants = L::join({x, x, x, fourth_root_b_});
        F state = L::join({x, Single::one(), Single::one(), Single{}});
        Word previous = 0;
        for (int i = bits - 1; i >= 0; --i) {
            state = step(state, F::mask(problem.k.bit(i) ^ previous), constants);
            previous = problem.k.bit(i);
        }
        L::unload(ends, select(F::mask(previous), state, pick_lanes<2, 3, 0, 1>(state, state)));
    }

    Work work_of_step() const override { return {L::kInstruction, 2 * L::kProductCost + L::kSquareCost}; }

private:
    /// With c⁴ = b, and A and B the two cross products, the sum is (A·B + x·(A + B)² : (A + B)²), and the
    /// double of (X : Z) is ((X + cZ)⁴ : (XZ)²).
    ECBENCH_INLINE static F step(const F& state, const typename F::Mask& double_the_sum, const F& constants) {
        // The lanes of each value, and with kOf added, those of a shuffle's second source.
        enum { kSumX, kSumZ, kDoubleX, kDoubleZ };
        enum { kBaseX, kC = 3 };
        enum { kA, kB, kXZ, kCZ };
        enum { kNewSumZ, kNewDoubleZ = 2, kRoot };
        enum { kAB, kXTimesZ, kNewDoubleX };
        constexpr int kOf = 4;
        constexpr int kZero = kOf;

        const F left = select(double_the_sum, pick_lanes<kSumX, kDoubleX, kSumX, kOf + kC>(state, constants),
                              pick_lanes<kSumX, kDoubleX, kDoubleX, kOf + kC>(state, constants));
        const F right = select(double_the_sum, pick_lanes<kDoubleZ, kSumZ, kSumZ, kSumZ>(state, state),
                               pick_lanes<kDoubleZ, kSumZ, kDoubleZ, kDoubleZ>(state, state));
        const F first = left * right;

        // (A + B)² twice, (XZ)² and (cZ + X)².
        const F doubled_x = pick_lanes<kZero, kZero, kXZ, kXZ>(left, F{});
        const F squares = square(first + pick_lanes<kB, kA, kOf, kOf + kXZ>(first, doubled_x));

        // A·B, x·(A + B)² and the root squared.
        const F b_and_x = pick_lanes<kB, kOf + kBaseX, kOf + kBaseX, kOf + kBaseX>(first, constants);
        const F third = pick_lanes<kA, kOf + kNewSumZ, kOf + kRoot, kOf + kRoot>(first, squares) *
                        pick_lanes<0, 1, kOf + kRoot, kOf + kRoot>(b_and_x, squares);
        return pick_lanes<kAB, kOf + kNewSumZ, kNewDoubleX, kOf + kNewDoubleZ>(third, squares) +
               pick_lanes<kXTimesZ, kZero, kZero, kZero>(third, F{});
    }

    Single fourth_root_b_;
};

template <class K>
LadderSteps* new_binary_lane_ladder(const Curve& curve, int /*lanes*/) {
    return new BinaryLaneLadder<typename K::Lanes>(curve);
}

}  // namespace ecbench
