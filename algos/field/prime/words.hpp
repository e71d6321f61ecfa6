// Chooses how a prime's residues are held in words, from the shape of the prime.
#pragma once

#include <type_traits>

#include "algos/field/prime/residue.hpp"
#include "algos/field/prime/special.hpp"
#include "algos/field/prime/unsaturated.hpp"
#include "algos/field/word_lanes.hpp"

namespace ecbench {

/// Where a prime has two forms, full words are the faster just with ADX's two carry chains.
template <const Natural& Prime, bool FullWords = kAssembly>
auto representation_of() {
    using std::conditional_t;
    if constexpr (Prime == kPrime192)
        return Field192<>{};
    else if constexpr (Prime == kPrime224)
        return Field224<>{};
    else if constexpr (Prime == kPrime384)
        return Field384<>{};
    else if constexpr (Prime == kPrime448)
        return Field448<>{};
    else if constexpr (Prime == kPrime521)
        return conditional_t<FullWords, Field521x64<>, Field521x58>{};
    else if constexpr (Prime == kPrime25519)
        return conditional_t<FullWords, Field25519x64<>, Field25519x51>{};
    else if constexpr (PseudoMersenne<Prime>::suits())
        return PseudoMersenne<Prime>{};
    else if constexpr (Prime.words[0] == ~Word{0} && Prime.bit_length() > kWordBits)
        return MontgomeryFriendly<Prime>{};
    else
        return DenseField<Prime>{};
}

/// With Slower, in the form that this instruction set would not choose.
template <const Natural& Prime, bool Slower = false>
struct PrimeWords : WordLanes<Residue<decltype(representation_of<Prime, kAssembly != Slower>())>> {
    static constexpr const Natural& kPrime = Prime;
};

}  // namespace ecbench
