// The two bases of a residue number system: pairwise coprime moduli 2^w - c, with the smallest c.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

namespace ecbench {

struct RnsBase {
    std::vector<std::uint32_t> moduli{};  ///< Falling.
    mpz_class range = 1;                  ///< Their product.
};

/// Montgomery's reduction divides by the first range, M, so only that must be coprime to the modulus.
struct RnsBases {
    RnsBase first{};
    RnsBase second{};  ///< It has the largest moduli, which suits the estimates of its extension.
};

/// With `first_of_primes`, nearly every modulus gets the same bases. Throws Inapplicable if the moduli run
/// out.
RnsBases pick_bases(int channel_bits, int channels, const mpz_class& coprime_to, bool first_of_primes);

}  // namespace ecbench
