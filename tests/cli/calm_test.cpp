// The statistics of pairing, of calm and of `ab`, on a simulated machine.
#include "cli/statistics/calm.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "algos/base/random.hpp"
#include "cli/ab/verdict.hpp"

namespace ecbench {
namespace {

/// Its clock drifts, calls are interrupted, and a neighbour comes for spells of about fifty stretches.
class SimulatedMachine {
public:
    SimulatedMachine(Word seed, double busy_share) : random_(seed, "machine"), busy_share_(busy_share) {
        busy_ = uniform() < busy_share_;
    }

    double noise(double size) { return std::exp(size * (uniform() + uniform() + uniform() - 1.5) * 2); }

    /// A neighbour slows the first case by 1.3 and the second by `second_slowed`.
    Stretch stretch(double ratio, double second_slowed, int threads = 1) {
        if (uniform() < 0.02) busy_ = uniform() < busy_share_;
        clock_ = std::clamp(clock_ * noise(0.01), 0.7, 1.4);
        Stretch both{burst(busy_ ? 1.3 : 1, 1), burst(ratio * (busy_ ? second_slowed : 1), threads)};
        calm.learn(both);
        return both;
    }

    /// Like the probe before a stretch is taken again. It spends from `budget`.
    bool await_calm(int& budget) {
        for (; budget > 0 && busy_; --budget) busy_ = uniform() >= 0.02 || uniform() < busy_share_;
        return budget-- > 0;
    }

    /// As if the machine had been seen undisturbed.
    void show_calm() {
        for (int i = 0; i < 200; ++i) calm.learn(ProbeReading{1, 1, 1});
    }

    Calm calm;

private:
    double uniform() { return static_cast<double>(random_.next() >> 11) / 0x1p53; }

    Burst burst(double time, int threads) {
        const double probe = busy_ ? 1.3 + 0.6 * uniform() : noise(0.01);
        Burst taken{.readings = {{threads, probe, probe, 100}}};
        for (int i = 0; i < 5; ++i)
            taken.times_ns.push_back(time * clock_ * noise(0.02) * (uniform() < 0.05 ? 9 : 1));
        return taken;
    }

    Random random_;
    double busy_share_;
    bool busy_;
    double clock_ = 1;
};

Estimate ratio_in(const std::vector<Stretch>& stretches, std::size_t per_round) {
    std::array<Samples, 2> times{Samples(stretches.size() / per_round),
                                 Samples(stretches.size() / per_round)};
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        for (const int side : {0, 1}) append(times.at(side)[i / per_round], stretches[i][side].times_ns);
    }
    return paired_ratio(times[1], times[0]);
}

bool covers(const Estimate& estimate, double truth) {
    return estimate.ci95.value().front() <= truth && truth <= estimate.ci95.value().back();
}

TEST(Pairing, ASmallExampleByHand) {
    const Estimate ratio =
        paired_ratio({{2, 30, 400}, {3, 30, 900}, {1, 10, 100}, {5, 50, 1}, {6, 60, 1}, {2, 20, 1}},
                     Samples(6, {1, 10, 100}));
    EXPECT_EQ(ratio.value, 3);
    EXPECT_EQ(ratio.ci95, (Interval{1, 6}));
    EXPECT_NEAR((Estimate{1, {{std::exp(-0.03), 1}}}.widened(0.04).ci95->front()), std::exp(-0.05), 1e-12);
}

TEST(Pairing, DriftAndBurstsCancelAndTheEstimateLiesInsideItsInterval) {
    int covered = 0;
    for (int trial = 0; trial < 300; ++trial) {
        SimulatedMachine machine(trial, 0.5);
        std::vector<Stretch> stretches(160);
        for (Stretch& stretch : stretches) stretch = machine.stretch(1.02, 1.3);
        const Estimate ratio = ratio_in(stretches, 8);
        covered += covers(ratio, 1.02) ? 1 : 0;
        ASSERT_LT(ratio.uncertainty(), 0.015);
        ASSERT_TRUE(ratio.ci95->front() < ratio.value && ratio.value < ratio.ci95->back());
    }
    EXPECT_GE(covered, 278);
}

TEST(Calm, MakingUpFindsTheRatioThatANeighbourHides) {
    int covered = 0;
    int misled = 0;
    for (int trial = 0; trial < 100; ++trial) {
        SimulatedMachine machine(trial, 0.7);
        std::vector<Stretch> stretches(160);
        for (Stretch& stretch : stretches) stretch = machine.stretch(0.6, 2, 2);
        machine.show_calm();
        misled += ratio_in(stretches, 8).value > 0.7 ? 1 : 0;
        int budget = 100'000;
        int retaken = 0;
        const int set_aside = machine.calm.make_up(stretches, [&](std::size_t /*index*/, int /*threads*/) {
            ++retaken;
            return machine.await_calm(budget) ? std::optional(machine.stretch(0.6, 2, 2)) : std::nullopt;
        });
        ASSERT_EQ(set_aside, retaken);
        ASSERT_LE(machine.calm.count_disturbed(stretches, 1), 8U);
        covered += covers(ratio_in(stretches, 8), 0.6) ? 1 : 0;
    }
    EXPECT_GE(misled, 60);
    EXPECT_GE(covered, 90);
}

TEST(Calm, ACaseIsJudgedByTheProbeAndNotByItsTime) {
    Calm calm;
    for (int i = 0; i < 500; ++i) calm.learn(ProbeReading{2, 1, 1, 100});
    calm.learn(ProbeReading{1, 0.5, 0.5});                               // A fluke,
    for (int i = 0; i < 50; ++i) calm.learn(ProbeReading{2, 2, 2, 20});  // and two threads on one core.
    EXPECT_TRUE(calm.holds(Burst{{1e9}, {{2, 1.05, 1.05, 150}}}));
    for (const ProbeReading& reading :
         {ProbeReading{2, 1.2, 1, 100}, {2, 1, 1.2, 100}, {2, 1, 1, 400}, {2, 1, 1, 100, true}})
        EXPECT_FALSE(calm.holds(Burst{{1}, {{2, 1, 1, 100}, reading}}));
}

TEST(Calm, ASecondCoreThatIsNeverFreeCostsOneThreadNothing) {
    Calm calm;
    const auto stretch = [](bool first_calm) {
        return Stretch{{{1}, {{1, 1, 1, 0, !first_calm}}}, {{1}, {{2, 1, 1, 1, true}}}};
    };
    std::vector<Stretch> stretches(10, stretch(false));
    const int set_aside = calm.make_up(stretches, [&](std::size_t /*index*/, int threads) {
        return threads == 1 ? std::optional(stretch(true)) : std::nullopt;
    });
    EXPECT_EQ(set_aside, 10);
    EXPECT_EQ(calm.count_disturbed(stretches, 0), 0U);
    EXPECT_EQ(calm.count_disturbed(stretches, 1), 10U);
}

AbVerdict simulated_ab(Word seed, double ratio, double busy_share, int threads) {
    SimulatedMachine machine(seed, busy_share);
    machine.show_calm();
    std::vector<LayoutStretches> layouts(16, LayoutStretches(30));
    for (LayoutStretches& layout : layouts) {
        const double in_this_layout = ratio * machine.noise(0.006);
        for (Stretch& stretch : layout) stretch = machine.stretch(in_this_layout, 1.3, threads);
    }
    return judge_builds(layouts, machine.calm, threads > 1);
}

TEST(Ab, TwoPercentAreFoundAndNothingElse) {
    std::map<double, std::map<AbChange, int>> counts;
    for (int trial = 0; trial < 100; ++trial) {
        for (const double ratio : {0.98, 1.0, 1.02})
            ++counts[ratio][simulated_ab(trial, ratio, 0.6, 1).change];
    }
    EXPECT_GE(counts[0.98][AbChange::kFaster], 95);
    EXPECT_GE(counts[1.02][AbChange::kSlower], 95);
    EXPECT_LE(counts[1][AbChange::kFaster] + counts[1][AbChange::kSlower], 2);
}

TEST(Ab, ThreadsWithoutCalmDecideNothing) {
    const AbVerdict threaded = simulated_ab(1, 2, 1, 2);
    EXPECT_TRUE(threaded.no_calm);
    EXPECT_EQ(threaded.change, AbChange::kInconclusive);
    EXPECT_EQ(simulated_ab(1, 2, 1, 1).change, AbChange::kSlower);
}

TEST(Ab, TheWordsFollowTheInterval) {
    EXPECT_EQ(change_for({1.005, {{1.002, 1.009}}}), AbChange::kSame);
    EXPECT_EQ(change_for({1.005, {{0.999, 1.011}}}), AbChange::kInconclusive);
    EXPECT_EQ(change_for({1.008, {{1.002, 1.014}}}), AbChange::kSlower);
    EXPECT_EQ(change_for({0.9, {{0.85, 0.995}}}), AbChange::kFaster);
    EXPECT_EQ(change_for({2}), AbChange::kInconclusive);
}

}  // namespace
}  // namespace ecbench
