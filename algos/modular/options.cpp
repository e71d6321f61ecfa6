#include "algos/modular/options.hpp"

namespace ecbench {

void resolve_window(const Task& task, Settings& settings) {
    if (task.operation != Operation::kModExp || task.bits == kAnyBits) return;
    settings.choose(kExponentWindow,
                    best_window(settings.get<Exponentiation>(kVariableTimeExponentiation), task.bits));
}

std::unique_ptr<ModularEngine> engine_for(const Setup& setup, std::unique_ptr<Ring> ring,
                                          decltype(ExponentiationPlan::select) select) {
    ExponentiationPlan plan{.select = select};
    if (setup.task.operation == Operation::kModExp) {
        plan.method = setup.settings.get<Exponentiation>(kVariableTimeExponentiation);
        if (setup.settings.has(kExponentWindow)) plan.window = setup.settings.get(kExponentWindow);
    }
    return ring_engine(std::move(ring), setup.task.operation, plan, setup.counts);
}

Algorithm plain_algorithm(std::string_view name, std::string_view summary,
                          decltype(Factory::prepare) prepare) {
    return {.name = name,
            .summary = summary,
            .factories = for_modular_operations(std::move(prepare)),
            .options = {&kVariableTimeExponentiation, &kExponentWindow, &kWordIsa},
            .resolve =
                [](const Task& task, Settings& settings) {
                    resolve_isa(kWordSets, task, settings);
                    resolve_window(task, settings);
                },
            .modules = modules_of<kWordKernelCode>};
}

}  // namespace ecbench
