// The statistics of pairing, of calm and of `ab`, on a simulated machine.
#include "cli/statistics/calm.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "algos/base/random.hpp"
#include "cli/ab/verdict.hpp"
#include "cli/statistics/timings.hpp"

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

/// The second case's time over the first's. With `calm`, from the stretches that were calm for both.
std::optional<Estimate> ratio_in(const std::vector<Stretch>& stretches, std::size_t per_round,
                                 const Calm* calm = nullptr) {
    const std::size_t rounds = stretches.size() / per_round;
    std::array<Samples, 2> times{Samples(rounds), Samples(rounds)};
    std::array<CalmMask, 2> masks{CalmMask(rounds), CalmMask(rounds)};
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        for (const int side : {0, 1}) {
            append(times.at(side)[i / per_round], stretches[i][side].times_ns);
            masks.at(side)[i / per_round] += calm == nullptr || calm->holds(stretches[i][side]) ? '1' : '0';
        }
    }
    return calm_ratio(times[1], times[0], calm_in_both(masks[0], masks[1]));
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
        const Estimate ratio = ratio_in(stretches, 8).value();
        covered += covers(ratio, 1.02) ? 1 : 0;
        ASSERT_LT(ratio.uncertainty(), 0.015);
        ASSERT_TRUE(ratio.ci95->front() < ratio.value && ratio.value < ratio.ci95->back());
    }
    EXPECT_GE(covered, 278);
}

TEST(Calm, TheCalmStretchesGiveTheRatioThatANeighbourHides) {
    int covered = 0;
    int misled = 0;
    int decided = 0;
    for (int trial = 0; trial < 100; ++trial) {
        SimulatedMachine machine(trial, 0.9);
        std::vector<Stretch> stretches(1600);
        for (Stretch& stretch : stretches) stretch = machine.stretch(0.6, 2, 2);
        machine.show_calm();
        misled += ratio_in(stretches, 8).value().value > 0.8 ? 1 : 0;
        const std::optional<Estimate> ratio = ratio_in(stretches, 8, &machine.calm);
        if (!ratio) continue;
        ++decided;
        ASSERT_NEAR(ratio->value, 0.6, 0.03);
        covered += covers(*ratio, 0.6) ? 1 : 0;
    }
    EXPECT_GE(misled, 95);
    EXPECT_GE(decided, 85);
    EXPECT_GE(covered, decided * 9 / 10);
}

TEST(Calm, TooFewCalmStretchesGiveNoRatioAndNoInterval) {
    const Samples slow(6, {30, 20});
    const Samples fast(6, {10, 10});
    CalmMask mask(6, "01");
    EXPECT_EQ(calm_ratio(slow, fast, mask).value().value, 2);
    EXPECT_EQ(summarize_calm(slow, mask).median.value, 20);
    EXPECT_FALSE(calm_ratio(slow, fast, calm_in_both(mask, CalmMask(6, "10"))));
    mask.back() = "00";
    EXPECT_FALSE(calm_ratio(slow, fast, mask));
    EXPECT_FALSE(summarize_calm(slow, mask).median.ci95);
}

TEST(Calm, AMachineThatIsEvenlyDisturbedDoesNotPassForCalm) {
    Calm calm;
    calm.assume(Calm::kAdditions, 1);
    const ProbeReading disturbed{1, 1.5, 1.5};
    for (int i = 0; i < 6000; ++i) calm.learn(disturbed);
    EXPECT_FALSE(calm.holds(disturbed));
    EXPECT_FALSE(calm.confirmed().contains(Calm::kAdditions));
    EXPECT_TRUE(calm.holds(ProbeReading{1, 1.05, 1.05}));
}

TEST(Calm, ANeighbourThatOnlyHalvesTheReorderBufferIsSeen) {
    Calm calm;
    for (int i = 0; i < 500; ++i) calm.learn(ProbeReading{.additions = 0.88, .loads = 0.7, .overlap = 1.7});
    const ProbeReading of_an_older_build{.additions = 0.88, .loads = 0.7};
    for (int i = 0; i < 500; ++i) calm.learn(of_an_older_build);
    EXPECT_TRUE(calm.holds(of_an_older_build));
    EXPECT_TRUE(calm.holds(ProbeReading{.additions = 0.95, .loads = 0.72, .overlap = 1.8}));
    calm.assume(Calm::kOverlap, 1);
    EXPECT_FALSE(calm.holds(ProbeReading{.additions = 0.95, .loads = 0.72, .overlap = 1.8}));
}

TEST(Calm, ClocksDifferOnlyIfOneCaseAlwaysLowersThem) {
    EXPECT_TRUE(clocks_differ({{3.0, 3.1, 3.0}, {2.5, 2.6, 2.5}, {}}));
    EXPECT_FALSE(clocks_differ({{3.0, 2.5, 3.0}, {2.5, 3.0, 2.5}}));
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
