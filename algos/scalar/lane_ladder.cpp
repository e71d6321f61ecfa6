#include "algos/curve/dispatch.hpp"
#include "algos/curve/lane_dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {
namespace {

constexpr Option kLadderLanes{.name = "lanes",
                              .help = "products at once on a tuned prime curve; any other has four",
                              .min = 2,
                              .max = 8,
                              .fallback = 8};

/// The recovery of y is serial, so it is left to the ladder on words.
class LaneLadder final : public Multiplier {
public:
    LaneLadder(const Setup& setup, int lanes)
        : bits_(setup.curve.order.bit_length()),
          steps_(owned(curve_lanes(setup, false).new_ladder(setup.curve, lanes), setup)),
          serial_(fastest_ladder(setup.curve, setup.settings.get<Isa>(kLadderIsa) == Isa::kPortable)) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        for (std::size_t i = 0; i < problems.size(); ++i) {
            LadderPoints ends;
            steps_->run(ends, problems[i], bits_);
            serial_->recover(results[i], ends, problems[i].point);
        }
    }

    LaneWork lane_work(std::size_t count) const override {
        LaneWork all = steps_->work_of_step();
        all.instructions *= static_cast<double>(count * bits_);
        return all;
    }

private:
    int bits_;
    std::unique_ptr<LadderSteps> steps_;
    std::unique_ptr<Ladder> serial_;
};

void resolve_lane_ladder(const Curve& curve, Settings& settings) {
    resolve_curve_lanes(kLadderIsa, curve, settings);
    if (curve.form == CurveForm::kBinary || !curve.is_tuned()) settings.mark_unused(kLadderLanes);
}

std::unique_ptr<Multiplier> prepare_lane_ladder(const Setup& setup) {
    return std::make_unique<LaneLadder>(
        setup, setup.settings.has(kLadderLanes) ? setup.settings.get(kLadderLanes) : 4);
}

}  // namespace

Algorithm lane_ladder() {
    return {.name = "lane-ladder",
            .summary = "one ladder with the products of each step in SIMD lanes, after Bos",
            .options = {&kLadderLanes, &kLadderIsa},
            .constant_time = true,
            .uses_a = false,
            .objection = needs_ladder,
            .resolve = resolve_lane_ladder,
            .prepare = prepare_lane_ladder};
}

}  // namespace ecbench
