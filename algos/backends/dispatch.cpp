#include "algos/backends/dispatch.hpp"

#include "algos/base/errors.hpp"

namespace ecbench {
namespace {

/// Only the formulas of a group and of a window hold a binary curve's a.
FieldRequest request_for(const Task& task, const Settings& settings) {
    const bool with_a = settings.takes(kCoordinates) || settings.takes(kOddWindow);
    FieldRequest request{*task.curve, tuned_index(*task.curve, with_a)};
    request.operation = task.operation;
    if (settings.takes(kLimbs) && settings.has(kLimbs)) request.limbs = settings.get<Limbs25519>(kLimbs);
    return request;
}

Family<CurveCode> family_for(const FieldRequest& request) {
    if (!request.curve.field.is_binary()) return family::prime;
    return request.tuned >= 0 ? family::binary : family::generic_binary;
}

/// What one of CurveCode's functions returns for the case.
auto ask(const Setup& setup, auto function, auto... arguments) {
    const FieldRequest request = request_for(setup.task, setup.settings);
    return (code_of(family_for(request), setup).*function)(request, arguments...);
}

void resolve_coordinates(const Curve& curve, Settings& settings) {
    for (const auto& [choice, model] : kCoordinateSystems) {
        if (model != curve.model) continue;
        settings.choose(kCoordinates, choice.value);
        if (settings.get(kCoordinates) == choice.value) return;
    }
    throw Inapplicable("{} does not apply to {}", settings.assignment(kCoordinates), curve.name);
}

std::unique_ptr<Group> group_for(const Setup& setup, Coordinates coordinates, bool halving) {
    if (setup.counts) return counting_group(setup.curve(), coordinates);
    return std::unique_ptr<Group>(ask(setup, &CurveCode::new_group, coordinates, halving));
}

}  // namespace

AcceptedModels with_group() {
    AcceptedModels accepted{.models = {}, .otherwise = "its model has no projective coordinates"};
    for (const auto& [choice, model] : kCoordinateSystems) accepted.models.push_back(model);
    return accepted;
}

AcceptedModels with_ladder(std::string_view otherwise) {
    return {{&kWeierstrass, &kBinaryWeierstrass, &kMontgomeryCurve, &kEdwards}, otherwise};
}

AcceptedModels with_halving() {
    return {{&kBinaryWeierstrass}, "point halving needs a binary curve"};
}

std::string why_no_halving(const Task& task) {
    const Curve& curve = *task.curve;
    if (!curve.field.is_binary()) return std::string(with_halving().otherwise);
    if (curve.field.modulus.degree % 2 == 0)
        return "point halving needs a field of odd degree, for the half-trace";
    return curve.can_halve() ? ""
                             : "point halving needs Tr(a) = 1, that is a cofactor which 4 does not divide";
}

void resolve_arithmetic(const Task& task, Settings& settings) {
    if (settings.takes(kCoordinates)) resolve_coordinates(*task.curve, settings);
    const FieldRequest request = request_for(task, settings);
    resolve_isa(family_for(request).builds, task, settings);
    if (!settings.takes(kLimbs)) return;
    if (task.curve->field.is_binary() || request.tuned < 0 || !kTunedPrimes.at(request.tuned).other_models)
        settings.mark_unused(kLimbs);
    // Full words win with ADX's two carry chains, and lose without them.
    settings.choose(kLimbs,
                    settings.get(kIsa) == adx::kSet.isa.value ? Limbs25519::kFour64 : Limbs25519::kFive51);
}

void resolve_lanes(Family<LaneCode> family, const Task& task, Settings& settings) {
    resolve_isa(family.builds, task, settings);
    Settings only_isa(std::array{&kBatchIsa});
    only_isa.set(kIsa, settings.get(kIsa));
    const std::optional<Encoding> usual = find_build(family.builds, task, only_isa).set->encoding;
    if (!usual || usual == settings.get<Encoding>(kEncoding)) settings.leave_out_of_id(kEncoding);
}

void resolve_endomorphism(const Curve& curve, Settings& settings, bool fits) {
    const bool exists = Endomorphism::glv(curve) != nullptr;
    if (exists && fits) settings.choose(kEndomorphism, true);
    if (!settings.has(kEndomorphism)) return settings.mark_unused(kEndomorphism);
    if (!settings.get<bool>(kEndomorphism)) return settings.leave_out_of_id(kEndomorphism);
    if (!exists)
        throw Inapplicable(
            "endomorphism=glv does not apply to {}: it needs a = 0, and a prime and an order that are 1 "
            "modulo 3",
            curve.name);
}

const Endomorphism* chosen_glv(const Curve& curve, const Settings& settings) {
    return settings.has(kEndomorphism) && settings.get<bool>(kEndomorphism) ? Endomorphism::glv(curve)
                                                                            : nullptr;
}

void resolve_odd_window(const Curve& curve, Settings& settings, int best, int best_with_glv) {
    const int narrowest = settings.has(kOddWindow) ? settings.get(kOddWindow) : OddWindows::kMinWindow;
    resolve_endomorphism(curve, settings, OddWindows::fit(curve.order, narrowest, Endomorphism::glv(curve)));
    const Endomorphism* glv = chosen_glv(curve, settings);
    if (glv != nullptr) best = best_with_glv;
    while (best > OddWindows::kMinWindow && !OddWindows::fit(curve.order, best, glv)) --best;
    settings.choose(kOddWindow, best);
    if (!OddWindows::fit(curve.order, settings.get(kOddWindow), glv))
        throw Inapplicable(
            "window={} does not suit {}: the order must be longer than two windows{}, "
            "and its digits must fit 576 bits",
            settings.get(kOddWindow), curve.name, glv != nullptr ? " and six bits" : "");
}

OddWindows odd_windows(const Setup& setup) {
    return {setup.curve().order, setup.settings.get(kOddWindow), chosen_glv(setup.curve(), setup.settings)};
}

std::unique_ptr<Group> make_group(const Setup& setup) {
    return make_group(setup, setup.settings.get<Coordinates>(kCoordinates));
}

std::unique_ptr<Group> make_group(const Setup& setup, Coordinates coordinates) {
    return group_for(setup, coordinates, false);
}

std::unique_ptr<HalvingGroup> make_halving_group(const Setup& setup) {
    std::unique_ptr<Group> group = group_for(setup, setup.settings.get<Coordinates>(kCoordinates), true);
    return std::unique_ptr<HalvingGroup>(&dynamic_cast<HalvingGroup&>(*group.release()));
}

std::unique_ptr<Multiplier> make_ladder(const Setup& setup) {
    if (setup.counts) return counting_ladder(setup.curve(), setup.task.operation);
    return std::unique_ptr<Multiplier>(ask(setup, &CurveCode::new_ladder));
}

std::unique_ptr<Multiplier> make_fixed_window(const Setup& setup) {
    const OddWindows windows = odd_windows(setup);
    if (setup.counts) return counting_fixed_window(setup.curve(), windows);
    return std::unique_ptr<Multiplier>(ask(setup, &CurveCode::new_fixed_window, windows));
}

std::unique_ptr<Ladder> fastest_ladder(const Task& task, bool portable) {
    Settings settings(std::array{&kCurveIsa, &kEncoding, &kLimbs});
    if (portable) settings.set(kIsa, portable::kSet.isa.value);
    const Setup setup{task, settings};
    resolve_arithmetic(setup.task, settings);
    return std::unique_ptr<Ladder>(ask(setup, &CurveCode::new_ladder));
}

std::unique_ptr<Microbenchmark> make_field_benchmark(const Setup& setup) {
    const Operation operation = setup.task.operation;
    if (setup.counts) return counting_field_benchmark(setup.curve(), operation);
    return std::unique_ptr<Microbenchmark>(ask(setup, &CurveCode::new_field_benchmark, operation));
}

FieldFloor field_floor(const Setup& setup) {
    return request_for(setup.task, setup.settings).tuned >= 0 ? ask(setup, &CurveCode::floor) : FieldFloor{};
}

const LaneCode& lane_code(Family<LaneCode> family, const Setup& setup) {
    if (setup.counts)
        throw Inapplicable("operations in lanes are not counted; the record of a timed case has their floor");
    return code_of(family, setup);
}

}  // namespace ecbench
