// Kim-Kim coordinates on y² + xy = x³ + ax² + b: López-Dahab's, with ZZ = Z² kept beside them.
#pragma once

#include "algos/curve/binary/lopez_dahab.hpp"

namespace ecbench {

template <class F>
struct KimKim : LopezDahab<F> {
    using Base = LopezDahab<F>;
    using Entry = Affine<F>;
    struct Projective : Base::Projective {
        F zz;
    };

    static Projective from_affine(const Affine<F>& p) { return {Base::from_affine(p), F::one()}; }
    static Projective from_entry(const Entry& p) { return from_affine(p); }

    using Base::negate_if;
    static Projective negate_if(const Projective& p, bool negate) {
        return {Base::negate_if(p, negate), p.zz};
    }

    /// 4M + 5S.
    [[gnu::always_inline]] static Projective twice(const Projective& p, const F& b) {
        const auto [xx, yy] = square(Pair{p.x, p.y});
        const F z = p.zz * xx;
        const auto [zz, z4] = square(Pair{z, p.zz});
        const F x = reduce(square_product(xx) + product(b, z4));
        // With e = a + 1, Y has the further terms e·XZ + e²·ZZ.
        const F y = plus_excess<F>(dot(Pair{yy, b}, Pair{yy + x + z, zz}) + zz,
                                   [&] { return z * plus_excess<F>(x, [&] { return z; }); });
        return {{x, y, z}, zz};
    }

    /// 8M + 4S.
    [[gnu::always_inline]] static Projective add(const Projective& p, const Entry& q, const F& /*b*/) {
        const auto [qx, qy] = Pair{q.x, q.y} * Pair{p.z, p.zz};
        const F a = p.x + qx;
        const F b = p.y + qy;
        const F c = a * p.z;
        const Pair<F> squares = square(Pair{c, a});
        const F& z = squares.first;
        const F zz = square(z);
        const auto [d, xz] = Pair{c, q.x} * Pair{b + c, z};
        const F x =
            plus_excess<F>(reduce(square_product(b) + product(c, squares.second)) + d, [&] { return z; });
        return {{x, dot(Pair{x + xz, q.x + q.y}, Pair{d, zz}), z}, zz};
    }

    /// Kim and Kim give no projective addition. This is López-Dahab's and one more squaring.
    static Projective add(const Projective& p, const Projective& q, const F& b) {
        const auto sum = Base::add(p, q, b);
        return {sum, square(sum.z)};
    }
};

}  // namespace ecbench
