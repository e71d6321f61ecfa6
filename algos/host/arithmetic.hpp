// The constant-time field and point operations that a plugin borrows, beside those of a Group.
#pragma once

#include "algos/base/uncopyable.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

/// Room for a field element and for a point in a plugin's memory, which is aligned only to a word.
struct PackedElement {
    Word words[16];  // NOLINT(modernize-avoid-c-arrays): the layout of the plugin header.
};
struct PackedPoint {
    Word words[48];  // NOLINT(modernize-avoid-c-arrays)
};

/// A point is held as the curve's usual Group holds it. One whose denominator is 1 is normalised, and is an
/// entry of that Group too. Results may overwrite operands.
class HostArithmetic : Uncopyable {
public:
    virtual ~HostArithmetic() = default;

    virtual void from_number(PackedElement& out, const Natural& n) const = 0;
    virtual void to_number(Natural& out, const PackedElement& a) const = 0;
    virtual void field_add(PackedElement& out, const PackedElement& a, const PackedElement& b) const = 0;
    virtual void field_subtract(PackedElement& out, const PackedElement& a, const PackedElement& b) const = 0;
    virtual void field_multiply(PackedElement& out, const PackedElement& a, const PackedElement& b) const = 0;
    virtual void field_square(PackedElement& out, const PackedElement& a) const = 0;
    /// The inverse of 0 is 0.
    virtual void field_invert(PackedElement& out, const PackedElement& a) const = 0;
    virtual bool field_is_zero(const PackedElement& a) const = 0;

    virtual void to_affine(AffinePoint& out, const PackedPoint& p) const = 0;
    virtual void negate_if(PackedPoint& p, bool negate) const = 0;
    /// Complete, at the price of an addition and a doubling.
    virtual void add(PackedPoint& out, const PackedPoint& p, const PackedPoint& q) const = 0;
    /// sum = 2^times·sum + q for a normalised q. The two terms are not equal, opposite or neutral.
    virtual void twice_add(PackedPoint& sum, int times, const PackedPoint& q) const = 0;
    /// None is neutral. Every 64 share an inversion.
    virtual void normalize(PackedPoint* points, std::size_t count, bool variable_time) const = 0;
    /// ±table[index], where all are normalised.
    virtual void look_up(PackedPoint& out, const PackedPoint* table, std::size_t count, Word index,
                         bool negate) const = 0;
};

}  // namespace ecbench
