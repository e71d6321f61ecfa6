#include "algos/modular/options.hpp"

#include "algos/modular/ring_engine.hpp"

namespace ecbench {

void resolve_window(const ModularTask& task, Settings& settings) {
    if (task.operation != Operation::kModExp || task.bits == kAnyBits) return;
    settings.choose(kPowerWindow,
                    best_window(settings.get<Exponentiation>(kVariableTimeExponentiation), task.bits));
}

std::unique_ptr<ModularEngine> engine_for(const ModularSetup& setup, std::unique_ptr<Ring> ring,
                                          decltype(PowerPlan::select) select) {
    PowerPlan plan{.select = select};
    if (setup.task.operation == Operation::kModExp) {
        plan.method = setup.settings.get<Exponentiation>(kVariableTimeExponentiation);
        if (setup.settings.has(kPowerWindow)) plan.window = setup.settings.get(kPowerWindow);
    }
    return ring_engine(std::move(ring), setup.task.operation, plan);
}

Algorithm plain_algorithm(std::string_view name, std::string_view summary,
                          decltype(Algorithm::prepare_modular) prepare) {
    return {.name = name,
            .summary = summary,
            .operations = modular_operations(),
            .options = {&kVariableTimeExponentiation, &kPowerWindow, &kWordIsa},
            .resolve_modular =
                [](const ModularTask& task, Settings& settings) {
                    resolve_isa(kWordIsa, settings);
                    resolve_window(task, settings);
                },
            .prepare_modular = std::move(prepare)};
}

}  // namespace ecbench
