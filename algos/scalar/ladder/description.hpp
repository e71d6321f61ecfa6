#pragma once

#include "algos/algorithm/code.hpp"
#include "algos/scalar/ladder/ladder.hpp"

namespace ecbench {

inline constexpr Code kLadderCode{"algos/scalar/ladder/engine.hpp", "new_ladder"};

/// Also for those that need only its first and last parts.
std::unique_ptr<Ladder> make_ladder(const Setup& setup);

}  // namespace ecbench
