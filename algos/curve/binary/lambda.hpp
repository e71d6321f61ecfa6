// Lambda coordinates (Oliveira, López, Aranha and Rodríguez-Henríquez) on y² + xy = x³ + ax² + b:
// x = X/Z and λ = x + y/x = L/Z. The opposite of (x, λ) is (x, λ + 1).
//
// As in every coordinate system here, a sum has Z = 0 whenever its formula does not apply, and the costs are
// for a = 0 or 1. The formulas are the theorems of their "Lambda coordinates for binary elliptic curves".
#pragma once

#include "algos/curve/binary/equation.hpp"

namespace ecbench {

template <BinaryField F, bool AnyA>
struct Lambda : NeutralAtInfinity {
    using Field = F;
    using Equation = BinaryEquation<F, AnyA>;
    using Entry = LambdaAffine<F>;
    struct Projective {
        F x, l, z;
    };

    /// from_affine() leaves Z = x, so even that point needs an inversion to become a table entry.
    static constexpr bool kEntryIsAffine = false;
    static constexpr bool kHasTwiceAdd = true;
    static constexpr bool kHasEndomorphism = true;

    static Projective from_affine(const Affine<F>& p) {
        const F xx = square(p.x);
        return {xx, xx + p.y, p.x};
    }

    static Projective from_entry(const Entry& p) { return {p.x, p.l, F::one()}; }
    static Entry to_entry(const Projective& p, const F& inverse_z) {
        const auto [x, l] = both(p.x * inverse_z, p.l * inverse_z);
        return {x, l};
    }
    static Affine<F> entry_to_affine(const Entry& p) { return to_affine(p); }
    static const Entry& half_to_entry(const LambdaAffine<F>& p) { return p; }

    static Projective negate_if(const Projective& p, bool negate) {
        return {p.x, p.l + (p.z & F::mask(negate)), p.z};
    }
    static Entry negate_where(const typename F::Mask& mask, const Entry& p) {
        return {p.x, p.l + (F::one() & mask)};
    }
    static Entry negate_if(const Entry& p, bool negate) { return negate_where(F::mask(negate), p); }

    /// 4M + 4S. The published L' = (XZ)² + X' + T·LZ + Z' shortens to (XZ)² + T·(L² + (a + 1)Z²).
    ECBENCH_INLINE static Projective twice(const Projective& p, const Equation& curve) {
        const auto [lz, xz] = both(p.l * p.z, p.x * p.z);
        const auto [ll, zz] = both(square(p.l), square(p.z));
        const F u = ll + curve.mul_by_a_plus_1(zz);
        const F t = u + lz + zz;
        if constexpr (F::kPaired) {
            const auto [z, tu] = both(zz * t, u * t);
            const auto [x, xxzz] = both(square(t), square(xz));
            return {x, tu + xxzz, z};
        } else {
            const F l = t * u + square(xz);
            const F z = t * zz;
            return {square(t), l, z};
        }
    }

    /// Frobenius's map, on a Koblitz curve. 3S.
    ECBENCH_INLINE static Projective endomorphism(const Projective& p, const Equation& /*curve*/) {
        const auto [x, l] = both(square(p.x), square(p.l));
        return {x, l, square(p.z)};
    }

    /// 8M + 2S.
    ECBENCH_INLINE static Projective add(const Projective& p, const Entry& q, const Equation& /*curve*/) {
        const auto [xz, lz] = both(q.x * p.z, q.l * p.z);
        const F a = p.l + lz;
        return finish_sum(p, a, a, p.x, xz);
    }

    /// 11M + 2S.
    static Projective add(const Projective& p, const Projective& q, const Equation& /*curve*/) {
        const auto [px, pl] = both(p.x * q.z, p.l * q.z);
        const auto [qx, ql] = both(q.x * p.z, q.l * p.z);
        const F a = pl + ql;
        return finish_sum(p, a, a * q.z, px, qx);
    }

    /// 2p + q in 10M + 6S, two products fewer than a doubling and an addition.
    ECBENCH_INLINE static Projective twice_add(const Projective& p, const Entry& q, const Equation& curve) {
        const auto [lz, xz] = both(p.l * p.z, p.x * p.z);
        const auto [ll, zz] = both(square(p.l), square(p.z));
        const F u = ll + curve.mul_by_a_plus_1(zz);
        const F t = u + lz + zz;
        const auto [qx, ql] = both(q.x * zz, q.l * zz);
        const F a = t * (u + ql) + square(xz);
        const auto [b, aa] = both(square(qx + t), square(a));
        const auto [azz, x] = both(a * zz, aa * qx);
        const F z = azz * b;
        return {x, t * (aa + square(b)) + z * (q.l + F::one()), z};
    }

private:
    /// px and qx are the two x, and a the sum of the two λ, over a common denominator; az is a·q.z.
    ECBENCH_INLINE static Projective finish_sum(const Projective& p, const F& a, const F& az, const F& px,
                                                const F& qx) {
        const F b = square(px + qx);
        const auto [apx, aqx] = both(px * a, qx * a);
        const auto [ab, x] = both(az * b, apx * aqx);
        if constexpr (F::kPaired) {
            const auto [z, l] = both(p.z * ab, (p.l + p.z) * ab);
            return {x, l + square(aqx + b), z};
        } else {
            const F z = ab * p.z;
            return {x, ab * (p.l + p.z) + square(aqx + b), z};
        }
    }
};

}  // namespace ecbench
