// Lambda coordinates (Oliveira, López, Aranha and Rodríguez-Henríquez) on y² + xy = x³ + ax² + b:
// x = X/Z and λ = x + y/x = L/Z. The opposite of (x, λ) is (x, λ + 1).
//
// As in every coordinate system here, a sum has Z = 0 whenever its formula does not apply, and the costs are
// for a = 1.
#pragma once

#include "algos/curve/binary/affine.hpp"

namespace ecbench {

template <class F>
struct Lambda : NeutralAtInfinity {
    using Field = F;
    using Entry = LambdaAffine<F>;
    struct Projective {
        F x, l, z;
    };

    /// from_affine() leaves Z = x, so even that point needs an inversion to become a table entry.
    static constexpr bool kEntryIsAffine = false;

    static F constant(const Curve& /*curve*/) { return {}; }
    static Projective from_affine(const Affine<F>& p) {
        const F xx = square(p.x);
        return {xx, xx + p.y, p.x};
    }

    static Projective from_entry(const Entry& p) { return {p.x, p.l, F::one()}; }
    static Entry to_entry(const Projective& p, const F& inverse_z) {
        const auto [x, l] = Pair{p.x, p.l} * inverse_z;
        return {x, l};
    }
    static Affine<F> entry_to_affine(const Entry& p) { return to_affine(p); }
    static const Entry& half_to_entry(const LambdaAffine<F>& p) { return p; }

    static Projective negate_if(const Projective& p, bool negate) {
        return {p.x, p.l + (p.z & F::mask(negate)), p.z};
    }
    static Entry negate_if(const Entry& p, bool negate) { return {p.x, p.l + (F::one() & F::mask(negate))}; }

    /// 4M + 4S. The published L' = (XZ)² + X' + T·LZ + Z' shortens to (XZ)² + T·(L² + (a + 1)Z²).
    [[gnu::always_inline]] static Projective twice(const Projective& p, const F& /*constant*/) {
        const auto [lz, xz] = Pair{p.l, p.x} * p.z;
        const auto [ll, zz] = squares(p);
        const F t = ll + lz + zz;
        if constexpr (F::kPaired) {
            const auto [z, tll] = Pair{zz, ll} * t;
            const auto [x, xxzz] = square(Pair{t, xz});
            return {x, tll + xxzz, z};
        } else {
            const F l = reduce(product(t, ll) + square_product(xz));
            const F z = t * zz;
            return {square(t), l, z};
        }
    }

    /// 8M + 2S.
    [[gnu::always_inline]] static Projective add(const Projective& p, const Entry& q, const F& /*constant*/) {
        const auto [xz, lz] = Pair{q.x, q.l} * p.z;
        const F a = p.l + lz;
        return finish_sum(p, a, a, p.x, xz);
    }

    /// 11M + 2S.
    static Projective add(const Projective& p, const Projective& q, const F& /*constant*/) {
        const auto [px, pl] = Pair{p.x, p.l} * q.z;
        const auto [qx, ql] = Pair{q.x, q.l} * p.z;
        const F a = pl + ql;
        return finish_sum(p, a, a * q.z, px, qx);
    }

    /// 2p + q in 10M + 6S, two products fewer than a doubling and an addition.
    [[gnu::always_inline]] static Projective twice_add(const Projective& p, const Entry& q) {
        const auto [lz, xz] = Pair{p.l, p.x} * p.z;
        const auto [ll, zz] = squares(p);
        const F t = ll + lz + zz;
        const auto [qx, ql] = Pair{q.x, q.l} * zz;
        const F a = reduce(product(t, ll + ql) + square_product(xz));
        const auto [b, aa] = square(Pair{qx + t, a});
        const auto [azz, x] = Pair{a, aa} * Pair{zz, qx};
        const F z = azz * b;
        return {x, dot(Pair{t, z}, Pair{aa + square(b), q.l + F::one()}), z};
    }

private:
    /// L² + (a + 1)Z², and Z².
    [[gnu::always_inline]] static Pair<F> squares(const Projective& p) {
        const Pair<F> both = square(Pair{p.l, p.z});
        return {plus_excess<F>(both.first, [&] { return both.second; }), both.second};
    }

    /// px and qx are the two x, and a the sum of the two λ, over a common denominator; az is a·q.z.
    [[gnu::always_inline]] static Projective finish_sum(const Projective& p, const F& a, const F& az,
                                                        const F& px, const F& qx) {
        const F b = square(px + qx);
        const auto [apx, aqx] = Pair{px, qx} * a;
        const auto [ab, x] = Pair{az, apx} * Pair{b, aqx};
        if constexpr (F::kPaired) {
            const auto [z, l] = Pair{p.z, p.l + p.z} * ab;
            return {x, l + square(aqx + b), z};
        } else {
            const F z = ab * p.z;
            return {x, reduce(product(ab, p.l + p.z) + square_product(aqx + b)), z};
        }
    }
};

}  // namespace ecbench
