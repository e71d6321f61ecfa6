// How each tuned prime is held in words.
#pragma once

#include <type_traits>

#include "algos/field/prime/saturated.hpp"
#include "algos/field/prime/unsaturated.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// Returns make(R{}) for the representation R. Only 2^255 - 19 has a choice. Full words need ADX to win.
template <const Natural& Prime>
auto on_representation(bool unsaturated, auto make) {
    if constexpr (Prime == kPrime192) return make(Field192{});
    if constexpr (Prime == kPrime224) return make(Field224{});
    if constexpr (Prime == kPrime256) return make(Field256{});
    if constexpr (Prime == kPrime384) return make(Field384{});
    if constexpr (Prime == kPrime521) return make(std::conditional_t<kAssembly, Field521x64, Field521x58>{});
    if constexpr (Prime == kPrime25519) return unsaturated ? make(Field25519x51{}) : make(Field25519x64{});
}

}  // namespace ecbench::ECBENCH_BACKEND
