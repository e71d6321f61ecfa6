// Algorithms from a shared library, through include/ecbench/plugin.h.
#pragma once

#include "cli/registry.hpp"
#include "include/ecbench/plugin.h"

namespace ecbench {

/// Adds the library's algorithms, and keeps it loaded. Nothing may point into the registry yet.
void load_plugin(const std::string& path, Registry& registry);

std::unique_ptr<Multiplier> plugin_multiplier(const ecbench_algorithm& algorithm, const Setup& setup);
std::unique_ptr<ModularEngine> plugin_engine(const ecbench_algorithm& algorithm, const ModularSetup& setup);

}  // namespace ecbench
