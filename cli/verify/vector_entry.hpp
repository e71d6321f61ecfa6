// One test of a file of vectors.
#pragma once

#include <map>

#include "algos/base/integer.hpp"
#include "algos/model/curve.hpp"
#include "cli/text/bytes.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {

/// A run of "name = value" lines. It ends at a blank line, or where a name comes again.
struct VectorEntry {
    std::map<std::string, std::string, std::less<>> values;
    Location where;

    bool has(std::string_view name) const { return values.contains(name); }

    const std::string& text(std::string_view name) const {
        const auto found = values.find(name);
        if (found == values.end()) where.fail("the entry lacks {}", name);
        return found->second;
    }

    mpz_class integer(std::string_view name) const {
        return parse_natural(where, name, text(name), BareDigits::kHexadecimal);
    }

    Bytes bytes(std::string_view name) const { return parse_bytes(where, name, text(name)); }

    Natural coordinate(std::string_view name) const {
        const mpz_class value = integer(name);
        if (!fits_natural(value)) where.fail("{} is too long for any curve", name);
        return to_natural(value);
    }

    AffinePoint point(std::string_view name) const {
        return {coordinate(fmt::format("{}x", name)), coordinate(fmt::format("{}y", name))};
    }
    bool is_test() const { return !values.empty() && !(values.size() == 1 && (has("N") || has("COUNT"))); }
};

}  // namespace ecbench
