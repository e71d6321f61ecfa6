// The timing test of dudect (Reparaz, Balasch and Verbauwhede): calls with fixed secrets against random ones.
#pragma once

#include "cli/experiment/case.hpp"

namespace ecbench {

/// What dudect asks for before it gives a verdict.
inline constexpr int kEnoughCalls = 10'000;

/// For each Secret.
using SecretTimes = std::array<std::vector<double>, names_of(Secret{}).size()>;

/// Half of the calls have a random secret. If `calls` is 0 it takes five seconds or 100,000 calls, and goes
/// on for enough of them, up to a minute. Throws WrongResult.
SecretTimes sample_times(Case& spec, Word seed, int calls);

}  // namespace ecbench
