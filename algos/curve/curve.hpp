// Curves and affine points as plain data.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "algos/field/binary/modulus.hpp"
#include "algos/natural.hpp"

namespace ecbench {

/// Coordinates are fully reduced. The neutral element is {0, 0, true} on every curve.
struct AffinePoint {
    Natural x{};
    Natural y{};
    bool infinity = false;

    friend constexpr bool operator==(const AffinePoint&, const AffinePoint&) = default;
};

inline constexpr AffinePoint kInfinity{.infinity = true};

enum class CurveForm {
    kWeierstrass,    ///< y² = x³ + ax + b modulo p
    kBinary,         ///< y² + xy = x³ + ax² + b over GF(2^m)
    kJacobiQuartic,  ///< y² = x⁴ + 2ax² + 1 modulo p
};

struct Curve {
    std::string_view name;
    std::array<std::string_view, 3> aliases{};  ///< The first is the name in SEC 2. Unused ones are empty.
    CurveForm form{};
    BinaryModulus modulus{};  ///< Binary curves only.
    Natural p{};              ///< Prime curves only.
    Natural a{};
    Natural b{};
    Natural order{};  ///< Of the generator; an odd prime.
    int cofactor = 1;
    AffinePoint generator{};

    constexpr int field_bits() const { return form == CurveForm::kBinary ? modulus.degree : p.bit_length(); }
};

std::span<const Curve> built_in_curves();

}  // namespace ecbench
