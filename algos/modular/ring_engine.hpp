// The modular operations, on any Ring.
#pragma once

#include "algos/modular/power.hpp"
#include "algos/operation.hpp"

namespace ecbench {

/// Consecutive problems share the ring's lanes, whatever their moduli and exponents.
std::unique_ptr<ModularEngine> ring_engine(std::unique_ptr<Ring> ring, Operation operation,
                                           const PowerPlan& plan);

}  // namespace ecbench
