// The options that the modular algorithms share, and the step from settings to an engine.
#pragma once

#include "algos/algorithm.hpp"
#include "algos/modular/dispatch.hpp"
#include "algos/modular/power.hpp"

namespace ecbench {

inline constexpr std::array<Choice, 3> kExponentiationChoices{
    {{"sliding-window", Exponentiation::kSlidingWindow},
     {"k-ary", Exponentiation::kKary},
     {"constant-time", Exponentiation::kConstantTime}}};

constexpr Option exponentiation_option(std::span<const Choice> choices, Exponentiation fallback) {
    return {.name = "exponentiation",
            .help = "how the exponent is read; k-ary is the paper's",
            .choices = choices,
            .fallback = static_cast<int>(fallback),
            .only_for = Operation::kModExp};
}

inline constexpr Option kVariableTimeExponentiation =
    exponentiation_option(std::span(kExponentiationChoices).first(2), Exponentiation::kSlidingWindow);

inline constexpr Option kPowerWindow{.name = "window",
                                     .help = "bits of the exponent in a digit; auto follows its length",
                                     .min = 1,
                                     .max = kMaxPowerWindow,
                                     .only_for = Operation::kModExp};

inline std::vector<Operation> modular_operations() {
    return {Operation::kModExp, Operation::kModMul, Operation::kModMulChain};
}

/// With moduli of any size, `window` stays `auto`.
void resolve_window(const ModularTask& task, Settings& settings);

/// The case's operation on that ring. A constant-time exponentiation needs `select`.
std::unique_ptr<ModularEngine> engine_for(const ModularSetup& setup, std::unique_ptr<Ring> ring,
                                          decltype(PowerPlan::select) select = nullptr);

/// The description of an algorithm whose only choices are the exponentiation and the carry chains.
Algorithm plain_algorithm(std::string_view name, std::string_view summary,
                          decltype(Algorithm::prepare_modular) prepare);

}  // namespace ecbench
