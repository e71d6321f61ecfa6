// López and Dahab's ladder in four lanes: a step is a round of products, one of squares, and another of
// products. No branch and no address depends on the scalar.
#pragma once

#include "algos/curve/binary/ladder.hpp"
#include "algos/curve/lane_backend.hpp"
#include "algos/field/binary/lanes.hpp"

namespace ecbench::ECBENCH_BACKEND {

template <class L>
class BinaryLaneLadder final : public LadderSteps {
    using F = typename L::Field;
    using Single = typename L::Single;

public:
    explicit BinaryLaneLadder(const Curve& curve)
        : field_(curve), fourth_root_b_(fourth_root_of_b<Single>(curve)) {}

    void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const override {
        field_.enter();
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

    LaneWork work_of_step() const override { return {L::kInstruction, 2 * L::kProductCost + L::kSquareCost}; }

private:
    /// The state is X and Z of the last sum, then of the last double. With c⁴ = b, and A and B the two cross
    /// products, the sum is (A·B + x·(A + B)² : (A + B)²), and the double ((X + cZ)⁴ : (XZ)²).
    ECBENCH_INLINE static F step(const F& state, const typename F::Mask& double_the_sum, const F& constants) {
        const F left = select(double_the_sum, pick_lanes<0, 2, 0, 7>(state, constants),
                              pick_lanes<0, 2, 2, 7>(state, constants));
        const F right = select(double_the_sum, pick_lanes<3, 1, 1, 1>(state, state),
                               pick_lanes<3, 1, 3, 3>(state, state));
        const F first = left * right;  // A, B, XZ, cZ.
        const F squares = square(first + pick_lanes<1, 0, 4, 6>(first, pick_lanes<4, 4, 2, 2>(left, F{})));
        // A·B, x·(A + B)² and the double's X.
        const F third = pick_lanes<0, 4, 7, 7>(first, squares) *
                        pick_lanes<0, 1, 7, 7>(pick_lanes<1, 4, 4, 4>(first, constants), squares);
        return pick_lanes<0, 4, 2, 6>(third, squares) + pick_lanes<1, 4, 4, 4>(third, F{});
    }

    [[no_unique_address]] FieldOf<F> field_;
    Single fourth_root_b_;
};

}  // namespace ecbench::ECBENCH_BACKEND
