// How each tuned prime is held in words.
#pragma once

#include <type_traits>

#include "algos/field/prime/saturated.hpp"
#include "algos/field/prime/unsaturated.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// Full words need ADX to win.
template <const Natural& Prime>
auto fastest_representation() {
    if constexpr (Prime == kPrime192) return Field192{};
    if constexpr (Prime == kPrime224) return Field224{};
    if constexpr (Prime == kPrime256) return Field256{};
    if constexpr (Prime == kPrime384) return Field384{};
    if constexpr (Prime == kPrime521) return std::conditional_t<kAssembly, Field521x64, Field521x58>{};
    if constexpr (Prime == kPrime256k1) return Field256k1{};
    if constexpr (Prime == kPrimeBls381 || Prime == kPrimeBn254) return DenseField<Prime>{};
    if constexpr (Prime == kPrime25519) return std::conditional_t<kAssembly, Field25519x64, Field25519x51>{};
}

}  // namespace ecbench::ECBENCH_BACKEND
