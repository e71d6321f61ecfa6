// The engine of the modular operations.
#pragma once

#include "algos/engine/engine.hpp"
#include "algos/engine/modulus.hpp"

namespace ecbench {

/// mod-mul-chain computes a·b^kChainLength by that many products, and so shows the time of one without the
/// conversions around it.
inline constexpr int kChainLength = 512;

/// a·b or a^b. Factors and the base are below the modulus, and have as many words as it has.
struct ModularProblem {
    Modulus* modulus = nullptr;
    const Word* a = nullptr;
    const Word* b = nullptr;
    /// The length of b, which is public. The words that hold it have no further bits set.
    int b_bits = 0;
    Word* result = nullptr;    ///< As many words as the modulus.
    bool b_is_public = false;  ///< Then even a constant-time exponentiation may follow its bits.

    WordSpan a_words() const { return {a, modulus->words().size()}; }
    WordSpan b_words() const { return {b, static_cast<std::size_t>(words_for(b_bits))}; }
};

using ModularProblems = std::span<const ModularProblem>;

using ModularEngine = BatchEngine<ModularProblems>;
extern template class BatchEngine<ModularProblems>;

}  // namespace ecbench
