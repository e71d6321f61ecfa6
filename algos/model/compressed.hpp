// The x of a point of an Edwards curve, from its y and one bit.
#pragma once

#include "algos/base/integer.hpp"
#include "algos/model/curve.hpp"
#include "algos/model/square_root.hpp"

namespace ecbench {

/// The root of x² = (y² - 1)/(dy² - a) with that parity, if there is one. y is below p.
inline std::optional<mpz_class> edwards_abscissa(const Curve& curve, const mpz_class& y, bool odd) {
    const mpz_class p = to_integer(curve.field.p);
    mpz_class scale = to_integer(curve.b) * y * y - to_integer(curve.a);
    if (mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), p.get_mpz_t()) == 0) return std::nullopt;
    const std::optional<mpz_class> x = square_root_modulo((y * y + p - 1) * scale % p, p);
    if (!x || (*x == 0 && odd)) return std::nullopt;
    return (*x % 2 != 0) == odd ? *x : p - *x;
}

}  // namespace ecbench
