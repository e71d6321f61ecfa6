#include "threads/split.hpp"

#include "algos/curve/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"
#include "tests/support/cases.hpp"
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
        Split algorithm(make_halving_group({curve, settings}), curve.order, {.split = split});
        expect_right(algorithm, curve);
    }
}

TEST(Workers, ShareABatchForAnyAlgorithm) {
    const Curve& curve = test_curve("B-163");
    for (const Algorithm& algorithm : {ladder(), pipelined_halve_and_add(), double_halve_split()}) {
        for (const int workers : {2, 3}) {
            Settings settings = every_setting(algorithm, curve, {}).at(0);
            expect_right(*prepare_workers(algorithm, curve, settings, workers), curve);
        }
    }
}

TEST(Workers, AFailureInAHelperReachesTheCaller) {
    struct FailsOnOne final : Multiplier {
        void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> /*results*/) override {
            if (!problems.empty() && problems[0].k == Natural{{1}}) throw std::runtime_error("planted");
        }
    };
    const Algorithm algorithm{
        .name = "", .summary = "", .prepare = [](const ecbench::Setup&) -> std::unique_ptr<Multiplier> {
            return std::make_unique<FailsOnOne>();
        }};
    Settings settings;
    const auto workers = prepare_workers(algorithm, test_curve("B-163"), settings, 2);
    std::array<ScalarProblem, 2> problems{};
    std::array<AffinePoint, 2> results{};
    problems[1].k = {{1}};
    EXPECT_THROW(workers->multiply(problems, results), std::runtime_error);
    problems[1].k = {};
    EXPECT_NO_THROW(workers->multiply(problems, results));
}

}  // namespace
}  // namespace ecbench
