#include "threads/split.hpp"

#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/groups.hpp"
#include "tests/support/cases.hpp"
#include "tests/threads/shared_out.hpp"
#include "threads/algorithms.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

TEST(Split, TwoAndFourThreadsWithEveryLaunchAndRecoding) {
    expect_right_with_every(double_halve_split(), test_curve("B-163"), {"threads", "launch", "recoding"});
}

TEST(Split, EitherPartMayBeNearlyEmpty) {
    const Curve& curve = test_curve("B-163");
    Settings settings = every_setting(double_halve_split(), curve, {}).at(0);
    for (const int split : {1, 2, 64, 162, 163}) {
        Split algorithm(make_halving_group({on(curve), settings}), curve.order, {.split = split});
        expect_right(algorithm, curve);
    }
}

TEST(Split, ByAnEndomorphism) {
    expect_right_with_every(glv_split(), test_curve("secp256k1"), {"launch"});
    expect_right_with_every(tau_and_add(), test_curve("K-163"), {"threads", "launch"});
}

TEST(Workers, ShareABatchForAnyAlgorithm) {
    const Curve& curve = test_curve("B-163");
    for (const Algorithm& algorithm : {ladder(), pipelined_halve_and_add(), double_halve_split()}) {
        for (const int workers : {2, 3}) {
            Settings settings = every_setting(algorithm, curve, {}).at(0);
            SharedOut<ScalarBatch> shared(algorithm, on(curve), settings, workers);
            expect_right(shared, curve);
        }
    }
}

TEST(Workers, AFailureInAHelperReachesTheCaller) {
    struct FailsOnOne final : Multiplier {
        void compute(ScalarBatch batch) override {
            if (batch.size() > 0 && batch.problems[0].k == Natural{{1}}) throw std::runtime_error("planted");
        }
    };
    const Algorithm algorithm{
        .name = "", .summary = "", .factories = for_scalar_mul([](const ecbench::Setup&) {
                                       return std::make_unique<FailsOnOne>();
                                   })};
    Settings settings;
    SharedOut<ScalarBatch> workers(algorithm, on(test_curve("B-163")), settings, 2);
    std::array<ScalarProblem, 2> problems{};
    std::array<AffinePoint, 2> results{};
    problems[1].k = {{1}};
    EXPECT_THROW(workers.compute({problems, results}), std::runtime_error);
    problems[1].k = {};
    EXPECT_NO_THROW(workers.compute({problems, results}));
}

}  // namespace
}  // namespace ecbench
