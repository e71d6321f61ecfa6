#include "algos/scalar/algorithms.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

TEST(ScalarMultiplication, EveryRecodingInEveryCoordinateSystem) {
    for (const char* name : {"B-163", "B-233", "P-192", "JQ-25519"}) {
        for (const Algorithm& algorithm : {double_and_add(), halve_and_add()}) {
            if (!algorithm.why_inapplicable(on(test_curve(name))).empty()) continue;
            expect_right_with_every(algorithm, test_curve(name),
                                    {"direction", "recoding", "window", "coordinates"});
        }
    }
}

TEST(Curves, GeneratorsHaveTheStatedOrder) {
    for (const Curve& curve : built_in_curves()) {
        const auto reference = Reference::of(curve);
        EXPECT_EQ(reference->check(to_integer(curve.generator.x), to_integer(curve.generator.y)),
                  PointFault::kNone);
        EXPECT_TRUE(reference->multiply(to_integer(curve.order), curve.generator).infinity) << curve.name;
        EXPECT_NE(mpz_probab_prime_p(to_integer(curve.order).get_mpz_t(), 20), 0) << curve.name;
    }
}

TEST(Reference, TheSubgroupTestAgreesWithMultiplyingByTheOrder) {
    const Curve& curve = test_curve("B-163");
    const auto reference = Reference::of(curve);
    std::map<bool, int> seen;
    for (int x = 0; x < 40; ++x) {
        const auto p = reference->lift(x);
        if (!p) continue;
        const bool inside = reference->multiply(to_integer(curve.order), *p).infinity;
        EXPECT_EQ(reference->check(x, to_integer(p->y)),
                  inside ? PointFault::kNone : PointFault::kOutsideSubgroup);
        ++seen[inside];
    }
    EXPECT_EQ(seen.size(), 2U);
}

TEST(EdgeCases, IncludeAPointWithXZeroWhereThereIsOne) {
    for (const char* name : {"P-192", "P-256"}) {
        const auto& problems = test_problems(test_curve(name)).problems;
        EXPECT_TRUE(
            std::any_of(problems.begin(), problems.end(), [](auto& p) { return p.point.x == Natural{}; }));
    }
}

TEST(Inputs, ALongerListStartsWithTheShorter) {
    const auto reference = Reference::of(test_curve("P-192"));
    const auto few = random_problems(*reference, 3, 4);
    const auto many = random_problems(*reference, 3, 9);
    EXPECT_TRUE(few[3].k == many[3].k && few[3].point == many[3].point);
    EXPECT_FALSE(few[3].point == few[2].point);
    EXPECT_FALSE(few[3].k == random_problems(*reference, 4, 4)[3].k);
}

}  // namespace
}  // namespace ecbench
