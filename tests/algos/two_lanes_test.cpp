#include "tests/algos/two_lanes.hpp"

#include "algos/isa/processor.hpp"
#include "algos/model/tuned.hpp"
#include "algos/scalar/left_to_right.hpp"
#include "algos/scalar/right_to_left.hpp"
#include "algos/scalar/sequential.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

TEST(TwoLanes, PairedFormulasAreRightOnEveryBinaryCurve) {
    if (!first_missing(two_lanes::kNeeds).empty()) GTEST_SKIP() << "needs AVX2";

    for (const Curve& curve : papers_curves()) {
        if (!curve.field.is_binary()) continue;
        const FieldRequest request{curve, tuned_index(curve)};
        expect_right(*std::unique_ptr<Multiplier>(two_lanes::binary.new_ladder(request)), curve);
        const OddWindows windows(curve.order, 4);
        expect_right(*std::unique_ptr<Multiplier>(two_lanes::binary.new_fixed_window(request, windows)),
                     curve);
        for (const Steps steps : {Steps::kProjective, Steps::kAffine})
            expect_right(
                *std::unique_ptr<Multiplier>(two_lanes::binary_lanes.new_batch(request, windows, steps)),
                curve);
        for (const auto coordinates :
             {Coordinates::kLambda, Coordinates::kLopezDahab, Coordinates::kKimKim}) {
            const std::shared_ptr<HalvingGroup> group(
                dynamic_cast<HalvingGroup*>(two_lanes::binary.new_group(request, coordinates, true)));
            Sequential<LeftToRight> doubling(Chain::doublings(group), curve.order, 4);
            Sequential<RightToLeft> halving(Chain::halvings(group), curve.order, 4);
            expect_right(doubling, curve);
            expect_right(halving, curve);
        }
    }
}

TEST(TwoLanes, TheLaneLadderIsRightInTwoRegisters) {
    if (!first_missing(two_lanes::kNeeds).empty()) GTEST_SKIP() << "needs AVX2";

    for (const char* name : {"B-163", "B-233", "B-409"}) {
        const Curve& curve = test_curve(name);
        const FieldRequest request{curve, tuned_index(curve)};
        const std::unique_ptr<LadderSteps> steps(two_lanes::binary_lanes.new_ladder(request, 4));
        const std::unique_ptr<Ladder> serial(two_lanes::binary.new_ladder(request));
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
