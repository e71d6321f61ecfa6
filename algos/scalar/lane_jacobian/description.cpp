#include "algos/curve/projective_group.hpp"
#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/counted.hpp"
#include "algos/scalar/groups.hpp"
#include "algos/scalar/lane_jacobian/three_multipliers.hpp"
#include "algos/scalar/left_to_right.hpp"
#include "algos/scalar/sequential.hpp"

namespace ecbench {
namespace {

constexpr Code kThreeLaneCode{"algos/scalar/lane_jacobian/engine.hpp", "new_three_lane_group",
                              Arithmetic::kWords, kNarrowLaneSets};

constexpr std::string_view kThreeMultipliersNeed =
    "the three multipliers need a = -3 and a prime of 192, 224 or 256 bits, as P-192, P-224 and P-256 have";

/// Their limbs of 32 bits must fill the field exactly.
std::string why_no_three_multipliers(const Task& task) {
    const int bits = task.curve->field.bits();
    const bool fits = task.curve->kind_of_a() == A::kMinus3 && (bits == 192 || bits == 224 || bits == 256);
    return std::string(fits ? "" : kThreeMultipliersNeed);
}

std::unique_ptr<Multiplier> prepare_lane_jacobian(const Setup& setup) {
    using CountedGroup = ProjectiveGroup<ThreeMultipliers<Counted<GmpElement>>, decltype(kInverter)>;
    std::shared_ptr<const Group> group;
    if (setup.counts)
        group = counting_points(std::make_unique<CountedGroup>(setup.curve(), kInverter));
    else
        group.reset(load<Group* (*)(const Curve&)>(kThreeLaneCode, setup)(setup.curve()));
    return std::make_unique<Sequential<LeftToRight>>(Chain::doublings(group), setup.curve().order, 1);
}

}  // namespace

Algorithm lane_jacobian() {
    return {
        .name = "lane-jacobian",
        .summary = "the binary method with three products at once in SIMD lanes, after Martins and Sousa",
        .factories = for_scalar_mul(prepare_lane_jacobian),
        .options = {&kNarrowLaneIsa},
        .accepts = {{&kWeierstrass}, kThreeMultipliersNeed},
        .restriction = why_no_three_multipliers,
        .resolve = [](const Task& task, Settings& settings) { resolve_isa(kNarrowLaneSets, task, settings); },
        .modules = modules_of<kThreeLaneCode>};
}

}  // namespace ecbench
