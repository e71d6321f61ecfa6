// Jacobian coordinates on y² = x³ + ax + b: x = X/Z² and y = Y/Z³. An exceptional sum has Z = 0.
#pragma once

#include "algos/curve/concepts.hpp"
#include "algos/curve/weierstrass/equation.hpp"

namespace ecbench {

template <PrimeField F, A Known>
struct Jacobian : NeutralAtInfinity {
    using Field = F;
    using Equation = WeierstrassEquation<F, Known>;
    using Entry = Affine<F>;
    struct Projective {
        F x, y, z;
    };

    static constexpr bool kEntryIsAffine = true;
    static constexpr bool kHasEndomorphism = Equation::kMayHaveGlv;

    static Projective from_affine(const Affine<F>& p) { return {p.x, p.y, F::one()}; }
    static Projective from_entry(const Entry& p) { return from_affine(p); }
    [[gnu::noinline]] static Entry to_entry(const Projective& p, const F& inverse_z) {
        const F zz = square(inverse_z);
        return {p.x * zz, p.y * (zz * inverse_z)};
    }
    static const Affine<F>& entry_to_affine(const Entry& p) { return p; }

    template <class P>
    ECBENCH_INLINE static P negate_where(const typename F::Mask& mask, P p) {
        p.y = select(mask, F(F{} - p.y), p.y);
        return p;
    }
    template <class P>
    static P negate_if(const P& p, bool negate) {
        return negate_where(F::mask(negate), p);
    }

    /// dbl-1998-cmo-2, scaled by 1/2, which turns its factors 2, 4 and 8 into one halving. 4M + 4S for a =
    /// -3, 3M + 4S for a = 0, and otherwise 4M + 6S.
    ECBENCH_INLINE static Projective twice(const Projective& p, const Equation& curve) {
        // Z² starts the longest chain, so it comes first.
        const auto z_squared = [&](const auto&... /*a*/) ECBENCH_INLINE_LAMBDA { return F(square(p.z)); };
        const F zz = curve.by_a(
            z_squared, []() ECBENCH_INLINE_LAMBDA { return F{}; }, z_squared);
        const F yy = square(p.y);
        const F z = p.y * p.z;
        // (3X² + aZ⁴)/2.
        const auto slope = as_factor(
            curve.by_a([&]() ECBENCH_INLINE_LAMBDA { return three_halves(reduced((p.x - zz) * (p.x + zz))); },
                       [&]() ECBENCH_INLINE_LAMBDA { return three_halves(reduced(square(p.x))); },
                       [&](const auto& a) {
                           return three_halves(reduced(square(p.x))) + half(reduced(a * square(zz)));
                       }));
        const auto s = reduced(p.x * yy);
        const auto y4 = square(yy);
        const F x = square(slope) - (s + s);
        return {x, slope * (s - x) - y4, z};
    }

    /// GLV's map, for a point or an entry. 1M.
    template <class P>
    [[gnu::noinline]] static P endomorphism(P p, const Equation& curve) {
        p.x = p.x * curve.beta;
        return p;
    }

    /// madd-2004-hmv: 8M + 3S.
    ECBENCH_INLINE static Projective add(const Projective& p, const Entry& q, const Equation& /*curve*/) {
        const F zz = square(p.z);
        const F zy = p.z * q.y;
        return finish_sum(p.x, p.y, q.x * zz, zy * zz, p.z);
    }

    /// add-1998-cmo-2: 12M + 4S.
    static Projective add(const Projective& p, const Projective& q, const Equation& /*curve*/) {
        const F pzz = square(p.z);
        const F qzz = square(q.z);
        const F py = p.y * q.z;
        const F qy = q.y * p.z;
        return finish_sum(p.x * qzz, py * qzz, q.x * pzz, qy * pzz, p.z * q.z);
    }

private:
    ECBENCH_INLINE static auto three_halves(const auto& t) { return t + half(t); }

    /// Both points have the denominator z.
    ECBENCH_INLINE static Projective finish_sum(const F& x1, const F& y1, const auto& x2, const auto& y2,
                                                const F& z) {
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
