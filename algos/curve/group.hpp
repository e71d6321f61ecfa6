// The point operations that scalar multiplications are made of.
//
// A Group hides the field, the coordinates and the instruction set, so each algorithm is compiled once. An
// indirect call costs a few cycles, and the cheapest operation behind one costs over a hundred.
#pragma once

#include <cstddef>

#include "algos/base/inline.hpp"
#include "algos/base/uncopyable.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

enum class Coordinates { kLambda, kLopezDahab, kKimKim, kJacobian, kXxyzz, kExtended };

/// Room for a point in the representation of the Group that wrote it. Points never share a cache line.
struct alignas(kCacheLine) Point {
    std::array<std::byte, 5 * kCacheLine> bytes;
};

/// The subgroup of odd order, in variable time. Every operation is complete: operands may be equal,
/// opposite or neutral, unless it says otherwise. Results may overwrite operands. Threads may share a Group.
class Group : Uncopyable {
public:
    Group();
    virtual ~Group();

    /// How much of a Point this group uses.
    virtual std::size_t point_bytes() const = 0;

    virtual void set_neutral(Point& out) const = 0;
    /// p is not neutral.
    virtual void from_affine(Point& out, const AffinePoint& p) const = 0;
    virtual void to_affine(AffinePoint& out, const Point& p) const = 0;

    /// out = 2^times·p.
    virtual void twice(Point& out, const Point& p, int times) const = 0;
    /// out = p ± q.
    virtual void add(Point& out, const Point& p, const Point& q, bool subtract) const = 0;

    /// Applies the curve's Endomorphism that many times, to a point or an entry. The curve must have one, and
    /// the coordinates must be Jacobian or lambda.
    virtual void endomorphism(Point& out, const Point& p, int times) const = 0;

    /// Turns points into table entries with one inversion. None is neutral, and the first comes straight from
    /// from_affine(), which lets most coordinates pass it over.
    virtual void make_table(std::span<Point> points) const = 0;
    /// sum = 2^times·sum ± entry, by a mixed addition.
    virtual void twice_add(Point& sum, int times, const Point& entry, bool subtract) const = 0;
};

/// A group in which halving is cheap. Halves have a representation of their own, and are never neutral.
class HalvingGroup : public Group {
public:
    HalvingGroup();
    ~HalvingGroup() override;

    /// half = p/2.
    virtual void first_half(Point& half, const AffinePoint& p) const = 0;
    /// out = half/2^times.
    virtual void halve(Point& out, const Point& half, int times) const = 0;
    /// sum += half, or sum -= half, by a mixed addition.
    virtual void add_half(Point& sum, const Point& half, bool subtract) const = 0;
};

}  // namespace ecbench
