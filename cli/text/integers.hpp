// Integers as people write them.
#pragma once

#include <gmpxx.h>

#include "cli/error.hpp"

namespace ecbench {

enum class BareDigits { kDecimal, kHexadecimal };

/// Any integer from 0 up: "0x" and hexadecimal digits in either case, or bare digits. `what` names it in
/// errors.
mpz_class parse_natural(const Location& where, std::string_view what, std::string_view text, BareDigits bare);

/// A count or a setting. "4.0" and "1e3" are whole numbers; "4.5" is an error.
std::int64_t parse_count(const Location& where, std::string_view what, std::string_view text,
                         std::int64_t min, std::int64_t max);

/// Fails unless it is odd, and from 3 up to the limit.
void require_modulus(const Location& where, const mpz_class& m);

std::string hex_text(const mpz_class& n);

}  // namespace ecbench
