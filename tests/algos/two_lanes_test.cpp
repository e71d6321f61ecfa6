#include "tests/algos/two_lanes.hpp"

#include "algos/processor.hpp"
#include "algos/scalar/left_to_right.hpp"
#include "algos/scalar/right_to_left.hpp"
#include "algos/scalar/sequential.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

TEST(TwoLanes, PairedFormulasAreRightOnEveryBinaryCurve) {
    if (!first_missing(std::array<std::string_view, 3>{"pclmul", "avx2", "bmi2"}).empty())
        GTEST_SKIP() << "needs AVX2";
    const BinaryBackend& backend = two_lanes::kBinaryBackend;
    for (const Curve& curve : built_in_curves()) {
        if (curve.form != CurveForm::kBinary) continue;
        expect_right(*std::unique_ptr<Multiplier>(backend.new_ladder(curve, curve.order.bit_length())),
                     curve);
        for (const auto coordinates :
             {Coordinates::kLambda, Coordinates::kLopezDahab, Coordinates::kKimKim}) {
            const std::shared_ptr<HalvingGroup> group(backend.new_group(curve, coordinates, true));
            Sequential<LeftToRight> doubling(Chain::doublings(group), curve.order, 4);
            Sequential<RightToLeft> halving(Chain::halvings(group), curve.order, 4);
            expect_right(doubling, curve);
            expect_right(halving, curve);
        }
    }
}

}  // namespace
}  // namespace ecbench
