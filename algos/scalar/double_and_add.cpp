#include "algos/base/errors.hpp"
#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/groups.hpp"
#include "algos/scalar/left_to_right.hpp"
#include "algos/scalar/right_to_left.hpp"
#include "algos/scalar/sequential.hpp"

namespace ecbench {
namespace {

enum class Direction { kLeftToRight, kRightToLeft };

constexpr std::array<Choice, 2> kDirectionChoices{
    {{"left-to-right", Direction::kLeftToRight}, {"right-to-left", Direction::kRightToLeft}}};
constexpr Option kDirection{.name = "direction",
                            .help = "the order in which the digits are read",
                            .choices = kDirectionChoices,
                            .fallback = static_cast<int>(Direction::kLeftToRight)};

void resolve_doubling(const Task& task, Settings& settings) {
    const Curve& curve = *task.curve;
    resolve_arithmetic(task, settings);
    resolve_endomorphism(curve, settings);
    resolve_table_window(curve, settings, usual_window(curve.field.bits()));
}

std::unique_ptr<Multiplier> prepare_doubling(const Setup& setup) {
    const Chain chain = Chain::doublings(make_group(setup), chosen_glv(setup.curve(), setup.settings));
    const int width = digit_width(setup.settings);
    if (setup.settings.get<Direction>(kDirection) == Direction::kLeftToRight)
        return std::make_unique<Sequential<LeftToRight>>(chain, setup.curve().order, width);
    return std::make_unique<Sequential<RightToLeft>>(chain, setup.curve().order, width);
}

}  // namespace

Algorithm double_and_add() {
    return {.name = "double-and-add",
            .summary = "Robert's Algorithms 1 and 3",
            .factories = for_scalar_mul(prepare_doubling),
            .options = {&kDirection, &kRecoding, &kWindow, &kEndomorphism, &kCoordinates, &kCurveIsa,
                        &kEncoding, &kLimbs},
            .accepts = with_group(),
            .resolve = resolve_doubling,
            .modules = modules_of<kGroupCode>};
}

}  // namespace ecbench
