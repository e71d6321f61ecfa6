// The Montgomery ladder on y² = x³ + ax + b: x = X/Z alone, with y recovered at the end. No branch and no
// address depends on the scalar.
//
// The sum is the additive one that Bos uses. Antão's multiplies by the base point's x, and fails where that
// is 0. The costs are for a = -3.
#pragma once

#include "algos/curve/any_curve.hpp"
#include "algos/multiplier.hpp"

namespace ecbench {

template <class F>
class PrimeLadder final : public Ladder {
public:
    PrimeLadder(const Curve& curve, int order_bits)
        : field_(curve), bits_(order_bits), b_(F::from(curve.b)) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        field_.enter();
        for (std::size_t i = 0; i < problems.size(); ++i)
            multiply(results[i], problems[i].k, problems[i].point);
    }

    void recover(AffinePoint& out, const LadderPoints& ends, const AffinePoint& point) const override {
        field_.enter();
        recover(out, {F::from(ends[0]), F::from(ends[1])}, {F::from(ends[2]), F::from(ends[3])},
                F::from(point.x), F::from(point.y));
    }

private:
    struct XOnly {
        F x, z;
    };

    static XOnly choose(typename F::Mask mask, const XOnly& chosen, const XOnly& otherwise) {
        return {select(mask, chosen.x, otherwise.x), select(mask, chosen.z, otherwise.z)};
    }

    /// -a·t.
    [[gnu::always_inline]] static auto times_minus_a(const F& t) {
        return plus_excess<F>(t + t + t, [&] { return F{} - t; });
    }

    /// 5M + 3S.
    [[gnu::always_inline]] XOnly twice(const XOnly& p) const {
        const F xx = square(p.x);
        const F zz = square(p.z);
        const F xz = p.x * p.z;
        const F bzz = b_ * zz;
        const auto zz3 = times_minus_a(zz);
        const auto xz2 = xz + xz;
        const auto xz4 = xz2 + xz2;
        const auto bzz2 = bzz + bzz;
        return {square(xx + zz3) - xz4 * bzz2, xz4 * (xx - zz3) + bzz2 * (zz + zz)};
    }

    /// p + q, where x belongs to p - q. 7M + 2S.
    [[gnu::always_inline]] XOnly add(const XOnly& p, const XOnly& q, const F& x) const {
        const F xz = p.x * q.z;
        const F zx = p.z * q.x;
        const F zz = p.z * q.z;
        const F xx = p.x * q.x;
        const auto zz2 = zz + zz;
        const F z = square(xz - zx);
        const F cross = (xz + zx) * (xx - plus_excess<F>(zz2 + zz, [&] { return F{} - zz; }));
        return {cross + cross + b_ * square(zz2) - x * z, z};
    }

    void multiply(AffinePoint& out, const Natural& k, const AffinePoint& point) const {
        const F x = F::from(point.x);
        const F y = F::from(point.y);
        // As on the binary curves: start from the neutral element, and choose only which point to double.
        XOnly doubled{F::one(), F{}};
        XOnly sum{x, F::one()};
        Word previous = 0;
        for (int i = bits_ - 1; i >= 0; --i) {
            const XOnly next = choose(F::mask(k.bit(i) ^ previous), sum, doubled);
            previous = k.bit(i);
            sum = add(doubled, sum, x);
            doubled = twice(next);
        }
        recover(out, choose(F::mask(previous), sum, doubled), choose(F::mask(previous), doubled, sum), x, y);
    }

    /// With Q = kP and R = Q + P: 2y·yQ = 2b + (x·xQ + a)(x + xQ) - xR(x - xQ)². If either is neutral the
    /// inverse is 0, and so are both coordinates.
    [[gnu::noinline]] void recover(AffinePoint& out, const XOnly& q, const XOnly& r, const F& x,
                                   const F& y) const {
        const F xz = x * q.z;
        const F scale = (y + y) * q.z * r.z;
        const F inverse = invert(scale * q.z);
        const F bzz = b_ * square(q.z);
        const F numerator =
            r.z * (bzz + bzz + (x * q.x - times_minus_a(q.z)) * (xz + q.x)) - r.x * square(xz - q.x);
        const auto opposite = F::mask(is_zero(r.z));
        store(out.x, select(opposite, x, q.x * scale * inverse));
        store(out.y, select(opposite, F(F{} - y), numerator * inverse));
        out.infinity = is_zero(q.z);
    }

    [[no_unique_address]] FieldOf<F> field_;
    int bits_;
    F b_;
};

}  // namespace ecbench
