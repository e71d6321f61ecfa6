// Jacobian coordinates on y² = x³ + ax + b: x = X/Z² and y = Y/Z³. A sum has Z = 0 whenever its formula does
// not apply. The costs are for a = -3.
#pragma once

#include "algos/curve/projective_group.hpp"

namespace ecbench {

/// In some fields a product stays unreduced for as long as it is `auto`. This marks one that is best reduced
/// once, because several sums take it.
template <class F>
[[gnu::always_inline]] inline F reduced(const F& a) {
    return a;
}

template <class F>
struct Jacobian : NeutralAtInfinity {
    using Field = F;
    using Entry = Affine<F>;
    struct Projective {
        F x, y, z;
    };

    static constexpr bool kEntryIsAffine = true;

    static F constant(const Curve& /*curve*/) { return {}; }
    static Projective from_affine(const Affine<F>& p) { return {p.x, p.y, F::one()}; }
    static Projective from_entry(const Entry& p) { return from_affine(p); }
    static Entry to_entry(const Projective& p, const F& inverse_z) {
        const F zz = square(inverse_z);
        return {p.x * zz, p.y * (zz * inverse_z)};
    }
    static const Affine<F>& entry_to_affine(const Entry& p) { return p; }

    template <class P>
    static P negate_if(P p, bool negate) {
        p.y = select(F::mask(negate), F(F{} - p.y), p.y);
        return p;
    }

    /// 4M + 4S. Scaling the usual result by 1/2 turns its factors 2, 4 and 8 into one halving.
    [[gnu::always_inline]] static Projective twice(const Projective& p, const F& /*constant*/) {
        const F zz = square(p.z);
        const F yy = square(p.y);
        const F z = p.y * p.z;
        const auto third = reduced((p.x - zz) * (p.x + zz));
        const auto s = reduced(p.x * yy);
        const auto slope = plus_excess<F>(third + half(third), [&] { return half(F(square(zz))); });
        const auto y4 = square(yy);
        const F x = square(slope) - (s + s);
        return {x, slope * (s - x) - y4, z};
    }

    /// 8M + 3S.
    [[gnu::always_inline]] static Projective add(const Projective& p, const Entry& q, const F& /*constant*/) {
        const F zz = square(p.z);
        const F zy = p.z * q.y;
        return finish_sum(p.x, p.y, q.x * zz, zy * zz, p.z);
    }

    /// 12M + 4S.
    static Projective add(const Projective& p, const Projective& q, const F& /*constant*/) {
        const F pzz = square(p.z);
        const F qzz = square(q.z);
        const F py = p.y * q.z;
        const F qy = q.y * p.z;
        return finish_sum(p.x * qzz, py * qzz, q.x * pzz, qy * pzz, p.z * q.z);
    }

private:
    /// Both points have the denominator z.
    [[gnu::always_inline]] static Projective finish_sum(const F& x1, const F& y1, const auto& x2,
                                                        const auto& y2, const F& z) {
        const auto h = x2 - x1;
        const auto r = y2 - y1;
        const F hh = square(h);
        const auto rr = reduced(square(r));
        const F hhh = hh * h;
        const auto v = reduced(hh * x1);
        const F z3 = z * h;
        const F x = rr - (hhh + v + v);
        const auto y1_hhh = y1 * hhh;
        return {x, r * (v - x) - y1_hhh, z3};
    }
};

}  // namespace ecbench
