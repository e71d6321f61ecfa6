#include "algos/curve/lane_dispatch.hpp"

#include "algos/curve/dispatch.hpp"
#include "algos/processor.hpp"

namespace ecbench {

LadderSteps::LadderSteps() = default;
LadderSteps::~LadderSteps() = default;

namespace {

struct LaneTarget {
    Isa isa;
    bool binary;
    std::array<std::string_view, 5> needs;  ///< As the flags in cmake/Backends.cmake.
    const CurveLanes* tuned;
    const CurveLanes* any;
};

/// Fastest first.
constexpr std::array kLaneTargets{
    LaneTarget{Isa::kIfma,
               false,
               {"avx512ifma", "avx512vl", "avx512dq"},
               ECBENCH_ON_X86(ifma::kPrimeLanes),
               ECBENCH_ON_X86(ifma::kAnyPrimeLanes)},
    LaneTarget{
        Isa::kAvx2, false, {"avx2"}, ECBENCH_ON_X86(avx2::kPrimeLanes), ECBENCH_ON_X86(avx2::kAnyPrimeLanes)},
    LaneTarget{
        Isa::kNeon, false, {"neon"}, ECBENCH_ON_ARM(neon::kPrimeLanes), ECBENCH_ON_ARM(neon::kAnyPrimeLanes)},
    LaneTarget{Isa::kPortable, false, {}, &portable::kPrimeLanes, &portable::kAnyPrimeLanes},
    LaneTarget{Isa::kVpclmul,
               true,
               {"vpclmulqdq", "pclmul", "avx512vl", "avx512bw", "bmi2"},
               ECBENCH_ON_X86(vpclmul_avx512::kBinaryLanes),
               ECBENCH_ON_X86(vpclmul_avx512::kAnyBinaryLanes)},
    LaneTarget{Isa::kPclmul,
               true,
               {"pclmul", "sse4.1"},
               ECBENCH_ON_X86(pclmul_sse::kBinaryLanes),
               ECBENCH_ON_X86(pclmul_sse::kAnyBinaryLanes)},
    LaneTarget{Isa::kPmull,
               true,
               {"pmull"},
               ECBENCH_ON_ARM(pmull::kBinaryLanes),
               ECBENCH_ON_ARM(pmull::kAnyBinaryLanes)},
    LaneTarget{Isa::kPortable, true, {}, &portable::kBinaryLanes, &portable::kAnyBinaryLanes},
};

const LaneTarget& lane_target(const Option& isa, const Curve& curve, const Settings& settings) {
    std::string_view missing;
    for (const LaneTarget& target : kLaneTargets) {
        if (target.binary != (curve.form == CurveForm::kBinary) ||
            isa.name_of(static_cast<int>(target.isa)).empty() ||
            (settings.has(isa) && settings.get<Isa>(isa) != target.isa))
            continue;
        missing = first_missing(target.needs);
        if (missing.empty()) return target;
    }
    fail_for_target("isa=" + isa.text_of(settings.get(isa)), curve, missing);
}

}  // namespace

void resolve_curve_lanes(const Option& isa, const Curve& curve, Settings& settings) {
    settings.choose(isa, lane_target(isa, curve, settings).isa);
}

const CurveLanes& curve_lanes(const Setup& setup, bool uses_a) {
    if (setup.counts != nullptr)
        throw Inapplicable("operations in lanes are not counted; the record of a timed case has their floor");
    const LaneTarget& target = lane_target(kBatchIsa, setup.curve, setup.settings);
    return setup.curve.is_tuned(uses_a) ? *target.tuned : *target.any;
}

}  // namespace ecbench
