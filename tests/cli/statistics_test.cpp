#include "cli/statistics/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "algos/base/random.hpp"
#include "cli/measure/outcome.hpp"

namespace ecbench {
namespace {

TEST(Statistics, ASmallExampleByHand) {
    const Samples samples{{10, 40}, {20, 30}, {60, 50}};
    const Summary summary = summarize(samples);
    EXPECT_EQ(summary.median.value, 35);
    EXPECT_EQ(summary.min, 10);
    EXPECT_EQ(mean_of_minima(samples), 20);
    EXPECT_DOUBLE_EQ(summary.p99, 59.5);
}

TEST(Statistics, OneSampleOrNoSpreadHasNoInterval) {
    EXPECT_FALSE(summarize({{5}}).median.ci95);
    EXPECT_FALSE(summarize({{5, 5}, {5, 5}}).median.ci95);
    EXPECT_TRUE(summarize({{5, 6}}).median.ci95);
}

TEST(Statistics, TwentyRoundsUseTheSixthFromEachEnd) {
    Samples samples;
    for (int round = 1; round <= 20; ++round) samples.push_back({1.0 * round});
    EXPECT_EQ(summarize(samples).median.ci95, (std::array<double, 2>{6, 15}));
}

TEST(Statistics, TheIntervalCoversTheTruthEvenWhenRoundsDrift) {
    Random random(1, "coverage");
    const auto noise = [&](double size) {
        return std::exp(size * (static_cast<double>(random.next() % 2001) - 1000) / 1000);
    };
    for (const int rounds : {2, 3, 6, 20}) {
        int covered = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            Samples samples(rounds);
            for (auto& round : samples) {
                const double drift = noise(0.05) * noise(0.05) * noise(0.05);
                for (int i = 0; i < 20; ++i) round.push_back(100 * drift * noise(0.02));
            }
            const auto [low, high] = summarize(samples).median.ci95.value();
            covered += low <= 100 && 100 <= high ? 1 : 0;
        }
        EXPECT_GE(covered, 925) << rounds << " rounds";
    }
}

TEST(Statistics, ARateWithoutSpreadHasWilsonsInterval) {
    const Rate none = rate_of(Samples(10, std::vector<double>(100, 0)));
    EXPECT_EQ(none.trials, 1000);
    EXPECT_NEAR(none.estimate().ci95.value()[1], 0.00383, 1e-5);
    const auto [low, high] = Rate{0.1, 100}.estimate().ci95.value();
    EXPECT_NEAR(low, 0.0552, 1e-4);
    EXPECT_NEAR(high, 0.1744, 1e-4);
}

TEST(Statistics, ARatesIntervalCoversTheTruthWhenFailuresComeInSpells) {
    Random random(1, "spells");
    int covered = 0;
    for (int trial = 0; trial < 400; ++trial) {
        Samples samples(12);
        for (auto& round : samples) {
            for (int burst = 0; burst < 50; ++burst)
                round.insert(round.end(), 8, random.next() % 25 == 0 ? 1 : 0);
        }
        const auto [low, high] = rate_of(samples).estimate().ci95.value();
        covered += low <= 0.04 && 0.04 <= high ? 1 : 0;
    }
    EXPECT_GE(covered, 370);
}

TEST(Statistics, ARescueRateKeepsTheCalmCallsOfEarlierRuns) {
    const auto together = [](const CalmMask& earlier_mask) {
        Record earlier;
        earlier.calm_mask = earlier_mask;
        earlier.set_rescues({0.04, 300});
        Outcome later{.calm_mask = {"1100", "0110"}};
        later.details.set_rescues({0, 100});
        later.add_earlier(earlier);
        return later.details.rescues().value();
    };
    EXPECT_DOUBLE_EQ(together({"11", "11", "11"}).value, 0.03);
    EXPECT_EQ(together({"11", "11", "11"}).trials, 400);
    EXPECT_EQ(together({"00", "00", "00"}).value, 0);
    EXPECT_EQ(together({"00", "00", "00"}).trials, 100);
}

TEST(Statistics, DriftThatHitsBothCasesCancelsInTheRatio) {
    Samples slow;
    Samples fast;
    for (int round = 1; round <= 10; ++round) {
        slow.push_back({30.0 * round + 0.01 * (round % 2)});
        fast.push_back({10.0 * round});
    }
    const Estimate ratio = ratio_of_medians(slow, fast);
    EXPECT_NEAR(ratio.value, 3, 1e-3);
    EXPECT_LT(ratio.uncertainty(), 1e-3);
    EXPECT_GT(summarize(fast).median.uncertainty(), 0.5);
}

}  // namespace
}  // namespace ecbench
