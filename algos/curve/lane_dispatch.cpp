#include "algos/curve/lane_dispatch.hpp"

#include "algos/processor.hpp"

namespace ecbench {

LadderSteps::LadderSteps() = default;
LadderSteps::~LadderSteps() = default;

namespace {

struct LaneTarget {
    Isa isa;
    bool binary;
    std::array<std::string_view, 5> needs;  ///< As the flags in cmake/Backends.cmake.
    const CurveLanes* code;
};

/// Fastest first.
constexpr std::array kLaneTargets{
    LaneTarget{Isa::kIfma, false, {"avx512ifma", "avx512vl", "avx512dq"}, ECBENCH_ON_X86(ifma::kPrimeLanes)},
    LaneTarget{Isa::kAvx2, false, {"avx2"}, ECBENCH_ON_X86(avx2::kPrimeLanes)},
    LaneTarget{Isa::kNeon, false, {"neon"}, ECBENCH_ON_ARM(neon::kPrimeLanes)},
    LaneTarget{Isa::kPortable, false, {}, &portable::kPrimeLanes},
    LaneTarget{Isa::kVpclmul,
               true,
               {"vpclmulqdq", "pclmul", "avx512vl", "avx512bw", "bmi2"},
               ECBENCH_ON_X86(vpclmul_avx512::kBinaryLanes)},
    LaneTarget{Isa::kPclmul, true, {"pclmul", "sse4.1"}, ECBENCH_ON_X86(pclmul_sse::kBinaryLanes)},
    LaneTarget{Isa::kPmull, true, {"pmull"}, ECBENCH_ON_ARM(pmull::kBinaryLanes)},
    LaneTarget{Isa::kPortable, true, {}, &portable::kBinaryLanes},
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
    const std::string request = "isa=" + isa.text_of(settings.get(isa));
    if (missing.empty())
        throw Inapplicable("there is no code for " + request + " on " + std::string(curve.name));
    throw Unavailable(request + " needs " + std::string(missing) + ", which this processor lacks");
}

}  // namespace

void resolve_curve_lanes(const Option& isa, const Curve& curve, Settings& settings) {
    settings.choose(isa, lane_target(isa, curve, settings).isa);
}

const CurveLanes& curve_lanes(const Setup& setup) {
    if (setup.counts != nullptr)
        throw Inapplicable("operations in lanes are not counted; the record of a timed case has their floor");
    return *lane_target(kBatchIsa, setup.curve, setup.settings).code;
}

}  // namespace ecbench
