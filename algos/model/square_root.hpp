// Square roots modulo an odd prime, for set-up and for the references.
#pragma once

#include <optional>

#include "algos/base/integer.hpp"

namespace ecbench {

/// Cipolla: with d = t² - n not a square, √n = (t + √d)^((p + 1)/2). n is below p.
inline std::optional<mpz_class> square_root_modulo(const mpz_class& n, const mpz_class& p) {
    if (n == 0) return n;
    if (mpz_legendre(n.get_mpz_t(), p.get_mpz_t()) < 0) return std::nullopt;
    mpz_class t = 0;
    mpz_class d = p - n;
    while (mpz_legendre(d.get_mpz_t(), p.get_mpz_t()) >= 0) {
        ++t;
        d = (t * t + p - n) % p;
    }
    const mpz_class exponent = (p + 1) / 2;
    std::pair<mpz_class, mpz_class> power{1, 0};
    auto& [u, v] = power;
    for (auto i = mpz_sizeinbase(exponent.get_mpz_t(), 2); i-- > 0;) {
        power = {mpz_class((u * u + v * v * d) % p), mpz_class(2 * u * v % p)};
        if (mpz_tstbit(exponent.get_mpz_t(), i) != 0)
            power = {mpz_class((u * t + v * d) % p), mpz_class((u + v * t) % p)};
    }
    return u;
}

}  // namespace ecbench
