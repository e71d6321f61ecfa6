// XXYZZ coordinates (Hisil, Wong, Carter and Dawson) on the Jacobi quartic y² = x⁴ + 2ax² + 1: x = X/Z and
// y = Y/Z². X and Z only ever enter as XX = X², ZZ = Z² and R = 2XZ, so those are what a point keeps.
//
// The neutral element is (0, 1). In the subgroup of odd order the addition has no exceptions. The formulas
// are those of their "Faster group operations on elliptic curves".
#pragma once

#include "algos/curve/concepts.hpp"

namespace ecbench {

template <PrimeField F>
struct Xxyzz : CoordinateTraits {
    using Field = F;
    struct Entry {
        F xx, y, r;
    };
    struct Projective {
        F xx, y, r, zz;
    };

    static constexpr bool kEntryIsAffine = true;
    static constexpr bool kAddsOnlyDistinct = false;

    struct Equation {
        explicit Equation(const Curve& curve) : a_less_1(F::from(curve.a) - F::one()) {}

        F a_less_1;
    };

    template <class>
    static Projective neutral() {
        return {F{}, F::one(), F{}, F::one()};
    }
    static bool is_trivially_neutral(const Projective& p) { return limbs_are_zero(p.xx); }
    static bool is_neutral(const Projective& p) { return is_zero(p.xx); }
    static bool is_exceptional(const Projective& /*sum*/) { return false; }
    static const F& denominator(const Projective& p) { return p.zz; }

    static Projective from_affine(const Affine<F>& p) { return {square(p.x), p.y, p.x + p.x, F::one()}; }
    static Projective from_entry(const Entry& p) { return {p.xx, p.y, p.r, F::one()}; }
    static Entry to_entry(const Projective& p, const F& inverse) {
        return {p.xx * inverse, p.y * inverse, p.r * inverse};
    }
    static Affine<F> entry_to_affine(const Entry& p) { return {half(p.r), p.y}; }

    template <class P>
    static P negate_where(const typename F::Mask& mask, P p) {
        p.r = select(mask, F(F{} - p.r), p.r);
        return p;
    }
    template <class P>
    static P negate_if(const P& p, bool negate) {
        return negate_where(F::mask(negate), p);
    }

    /// p becomes p + q, or 2p + q.
    [[gnu::noinline]] static void accumulate(Projective& p, bool doubled, const Entry& q,
                                             const Equation& curve) {
        if (doubled) p = twice(p, curve);
        p = add(p, q, curve);
    }

    ///  3M + 4S.
    ECBENCH_INLINE static Projective twice(const Projective& p, const Equation& /*curve*/) {
        const auto t = p.xx + p.zz;
        const F z = t * (p.zz - p.xx);
        const F yt = p.y * t;
        const F x = p.y * p.r;
        const F yytt = square(yt);
        return finish(x, yytt + yytt, z);
    }

    /// 6M + 3S, and a product by a - 1.
    ECBENCH_INLINE static Projective add(const Projective& p, const Entry& q, const Equation& curve) {
        return finish_sum(p, q, p.zz, q.xx + F::one(), curve.a_less_1);
    }

    /// 7M + 3S, and a product by a - 1.
    static Projective add(const Projective& p, const Projective& q, const Equation& curve) {
        return finish_sum(p, q, p.zz * q.zz, q.xx + q.zz, curve.a_less_1);
    }

private:
    /// Y is `y_and_squares` less XX and ZZ.
    ECBENCH_INLINE static Projective finish(const auto& x, const auto& y_and_squares, const auto& z) {
        const F xx = square(x);
        const F zz = square(z);
        const F both = square(x + z);
        const auto squares = xx + zz;
        return {xx, y_and_squares - squares, both - squares, zz};
    }

    /// zz is the product of the two ZZ, and q_sum is q's XX + ZZ.
    ECBENCH_INLINE static Projective finish_sum(const Projective& p, const auto& q, const F& zz,
                                                const auto& q_sum, const F& a_less_1) {
        const F xx = p.xx * q.xx;
        const F c = p.r * q.r;
        const F d = p.y * q.y;
        const auto a = xx + xx;
        const auto b = zz + zz;
        const auto half_g = (p.xx + p.zz) * q_sum + d;
        const auto x = (p.r + p.y) * (q.r + q.y) - (c + d);
        return finish(x, (a + b + c) * (half_g + half_g + a_less_1 * c), b - a);
    }
};

}  // namespace ecbench
