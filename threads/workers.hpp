// Spreads a batch over independent copies of any algorithm.
#pragma once

#include "algos/algorithm.hpp"

namespace ecbench {

/// Prepares `workers` copies, each with cores of its own. Resolves the options that are chosen by measuring.
std::unique_ptr<Multiplier> prepare_workers(const Algorithm& algorithm, const Curve& curve,
                                            Settings& settings, int workers);
std::unique_ptr<ModularEngine> prepare_workers(const Algorithm& algorithm, const ModularTask& task,
                                               Settings& settings, int workers);

}  // namespace ecbench
