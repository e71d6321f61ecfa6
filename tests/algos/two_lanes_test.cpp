#include "tests/support/two_lanes.hpp"

#include "algos/scalar/groups.hpp"
#include "algos/scalar/left_to_right.hpp"
#include "algos/scalar/right_to_left.hpp"
#include "algos/scalar/sequential.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

TEST(TwoLanes, PairedFormulasAreRightOnEveryBinaryCurve) {
    if (!two_lanes::runs_here()) GTEST_SKIP() << "needs AVX2";

    for (const Curve& curve : papers_curves()) {
        if (!curve.field.is_binary()) continue;
        for (const Steps steps : {Steps::kProjective, Steps::kAffine}) {
            for (const auto& multiplier : two_lanes::constant_time_multipliers(curve, steps))
                expect_right(*multiplier, curve);
        }
        for (const auto coordinates :
             {Coordinates::kLambda, Coordinates::kLopezDahab, Coordinates::kKimKim}) {
            const auto group = std::dynamic_pointer_cast<HalvingGroup>(
                std::shared_ptr(two_lanes::make<Group>(kGroupCode, curve, coordinates, true)));
            Sequential<LeftToRight> doubling(Chain::doublings(group), curve.order, 4);
            Sequential<RightToLeft> halving(Chain::halvings(group), curve.order, 4);
            expect_right(doubling, curve);
            expect_right(halving, curve);
        }
    }
}

TEST(TwoLanes, TheLaneLadderIsRightInTwoRegisters) {
    if (!two_lanes::runs_here()) GTEST_SKIP() << "needs AVX2";

    for (const char* name : {"B-163", "B-233", "B-409"}) {
        const Curve& curve = test_curve(name);
        const auto steps = two_lanes::make<LadderSteps>(
            {"algos/scalar/lane_ladder/binary.hpp", "new_binary_lane_ladder", Arithmetic::kFourLanes}, curve,
            4);
        const auto serial = two_lanes::make<Ladder>(kLadderCode, curve, false);
        const ProblemSet& set = test_problems(curve);
        for (std::size_t i = 0; i < set.problems.size(); ++i) {
            LadderPoints ends;
            AffinePoint result;
            steps->run(ends, set.problems[i], curve.order.bit_length());
            serial->recover(result, ends, set.problems[i]);
            ASSERT_TRUE(result == set.expected[i]) << name;
        }
    }
}

}  // namespace
}  // namespace ecbench
