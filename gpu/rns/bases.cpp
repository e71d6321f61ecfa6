// Picks the moduli of the two bases.

#include "algos/base/errors.hpp"
#include "gpu/rns/plan.hpp"

namespace ecbench {

RnsBases pick_bases(int channel_bits, int channels, const mpz_class& coprime_to, bool first_of_primes) {
    const std::uint64_t radix = std::uint64_t{1} << channel_bits;
    std::uint64_t candidate = radix - 1;
    const auto fill = [&](RnsBase& base, mpz_class taken, bool primes) {
        for (; std::ssize(base.moduli) < channels; candidate -= 2) {
            // A fold then takes at least two bits off.
            if (candidate < radix / 4 * 3)
                throw Inapplicable(
                    "two bases of {} coprime moduli need c < 2^{}, and there are too few of those", channels,
                    channel_bits - 2);
            if (mpz_gcd_ui(nullptr, taken.get_mpz_t(), candidate) != 1) continue;
            if (primes && mpz_probab_prime_p(mpz_class(candidate).get_mpz_t(), 1) == 0) continue;
            base.moduli.push_back(static_cast<std::uint32_t>(candidate));
            base.range *= candidate;
            taken *= candidate;
        }
    };
    RnsBases bases;
    fill(bases.second, 1, false);
    fill(bases.first, bases.second.range * coprime_to, first_of_primes);
    return bases;
}

}  // namespace ecbench
