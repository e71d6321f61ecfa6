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

inline constexpr std::array<std::string_view, 3> kCurveFormNames{"weierstrass", "binary", "jacobi-quartic"};

struct Curve {
    std::string_view name;
    std::array<std::string_view, 3> aliases{};  ///< The first is the name in SEC 2. Unused ones are empty.
    CurveForm form{};
    BinaryModulus modulus{};  ///< Binary curves only.
    Natural p{};              ///< Prime curves only.
    Natural a{};
    Natural b{};
    Natural order{};  ///< Of the generator; an odd prime.
    Natural cofactor{{1}};
    AffinePoint generator{};

    constexpr int field_bits() const { return form == CurveForm::kBinary ? modulus.degree : p.bit_length(); }

    /// Whether all but the names is the same.
    bool same_parameters(const Curve& other) const;
    /// Whether a is -3, or 1 on a binary curve. A quartic's formulas take any.
    bool has_usual_a() const;
    /// Whether the backends are compiled for its field and its a. Without `with_a`, a binary curve's a may be
    /// any.
    bool is_tuned(bool with_a = true) const;
    /// Whether halving is cheap: every point of the subgroup has just one half that is itself a double.
    bool can_halve() const;
};

std::span<const Curve> built_in_curves();
/// The one with these parameters, under whatever name, or null.
const Curve* built_in_twin(const Curve& curve);

}  // namespace ecbench
