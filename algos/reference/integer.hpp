// Between Natural and GMP.
#pragma once

#include <gmpxx.h>

#include <stdexcept>

#include "algos/natural.hpp"

namespace ecbench {

inline mpz_class to_integer(const Natural& n) {
    mpz_class integer;
    mpz_import(integer.get_mpz_t(), Natural::kWords, -1, sizeof(Word), 0, 0, n.words.data());
    return integer;
}

inline bool fits_natural(const mpz_class& integer) {
    return integer >= 0 && mpz_sizeinbase(integer.get_mpz_t(), 2) <= Natural::kBits;
}

inline Natural to_natural(const mpz_class& integer) {
    if (!fits_natural(integer)) throw std::out_of_range("an integer does not fit 576 bits");
    Natural n;
    mpz_export(n.words.data(), nullptr, -1, sizeof(Word), 0, 0, integer.get_mpz_t());
    return n;
}

}  // namespace ecbench
