#include "algos/backends/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {
namespace {

constexpr Option kLadderLanes{
    .name = "lanes",
    .help = "products at once on a tuned Weierstrass curve with a = -3 or 0; any other has four",
    .min = 2,
    .max = 8,
    .fallback = 8,
    .selects_code = true};

Family<LaneCode> ladder_family(const Curve& curve) {
    return curve.field.is_binary() ? family::binary_lanes : family::prime_lane_ladder;
}

/// The recovery of y is serial, so it is left to the ladder on words.
class LaneLadder final : public Multiplier {
public:
    explicit LaneLadder(const Setup& setup)
        : bits_(ladder_bits(setup.curve(), setup.task.operation)),
          steps_(lane_code(ladder_family(setup.curve()), setup)
                     .new_ladder({setup.curve(), tuned_index(setup.curve(), false)},
                                 setup.settings.has(kLadderLanes) ? setup.settings.get(kLadderLanes) : 4)),
          serial_(fastest_ladder(setup.task, setup.settings.get(kIsa) == portable::kSet.isa.value)) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            LadderPoints ends;
            const ScalarProblem problem{problems[i].k, serial_->start(problems[i].point)};
            steps_->run(ends, problem, bits_);
            serial_->recover(results[i], ends, problem);
        }
    }

    Work work(std::size_t count) const override {
        Work all = steps_->work_of_step();
        all.instructions *= static_cast<double>(count * bits_);
        return all;
    }

private:
    int bits_;
    std::unique_ptr<LadderSteps> steps_;
    std::unique_ptr<Ladder> serial_;
};

void resolve_lane_ladder(const Task& task, Settings& settings) {
    const Curve& curve = *task.curve;
    resolve_lanes(ladder_family(curve), task, settings);
    if (curve.model != &kWeierstrass || !is_tuned(curve) || curve.kind_of_a() == A::kGeneral)
        settings.mark_unused(kLadderLanes);
    // These curves' stored cases are of generic code, which has no such option.
    else if (curve.kind_of_a() == A::kZero && settings.get(kLadderLanes) == kLadderLanes.fallback)
        settings.leave_out_of_id(kLadderLanes);
}

}  // namespace

Algorithm lane_ladder() {
    return {
        .name = "lane-ladder",
        .summary = "one ladder with the products of each step in SIMD lanes, after Bos",
        .factories = with_x_only_mul([](const Setup& setup) { return std::make_unique<LaneLadder>(setup); }),
        .options = {&kLadderLanes, &kLadderIsa, &kEncoding},
        .accepts = with_ladder(),
        .constant_time = true,
        .uses_a = false,
        .resolve = resolve_lane_ladder};
}

}  // namespace ecbench
