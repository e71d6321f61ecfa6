// The libraries' modular products and powers. Their descriptions are with their other operations.
#pragma once

#include "algos/algorithm.hpp"

namespace ecbench {

std::unique_ptr<ModularEngine> prepare_gmp_modular(const ModularSetup& setup);
std::unique_ptr<ModularEngine> prepare_ntl_modular(const ModularSetup& setup);
std::unique_ptr<ModularEngine> prepare_openssl_modular(const ModularSetup& setup);

}  // namespace ecbench
