// López-Dahab coordinates on y² + xy = x³ + ax² + b: x = X/Z and y = Y/Z².
#pragma once

#include "algos/curve/binary/affine.hpp"

namespace ecbench {

template <class F>
struct LopezDahab : NeutralAtInfinity {
    using Field = F;
    using Entry = Affine<F>;
    struct Projective {
        F x, y, z;
    };

    static constexpr bool kEntryIsAffine = true;

    static F constant(const Curve& curve) { return F::from(curve.b); }
    static Projective from_affine(const Affine<F>& p) { return {p.x, p.y, F::one()}; }
    static Projective from_entry(const Entry& p) { return from_affine(p); }
    static Entry to_entry(const Projective& p, const F& inverse_z) {
        const auto [x, y] = Pair{p.x, p.y} * Pair{inverse_z, square(inverse_z)};
        return {x, y};
    }
    static const Affine<F>& entry_to_affine(const Entry& p) { return p; }
    static Entry half_to_entry(const LambdaAffine<F>& p) { return to_affine(p); }

    /// The one negation that costs a product, and so is worth a branch.
    static Projective negate_if(const Projective& p, bool negate) {
        return negate ? Projective{p.x, p.y + p.x * p.z, p.z} : p;
    }
    static Entry negate_if(const Entry& p, bool negate) { return {p.x, p.y + (p.x & F::mask(negate))}; }

    [[gnu::always_inline]] static F times_a(const F& t) {
        return plus_excess<F>(t, [&] { return t; });
    }

    /// Lange's doubling, which does not need b: 4M + 4S.
    [[gnu::always_inline]] static Projective twice(const Projective& p, const F& /*b*/) {
        const F a = p.x * p.z;
        const auto [xx, z] = square(Pair{p.x, a});
        const F c = xx + p.y;
        const F d = a * c;
        const F x = square(c) + d + times_a(z);
        return {x, dot(Pair{z + d, square(xx)}, Pair{x, z}), z};
    }

    /// Al-Daoud, Mahmod, Rushdan and Kilicman: 8M + 5S.
    [[gnu::always_inline]] static Projective add(const Projective& p, const Entry& q, const F& /*b*/) {
        const auto [qx, qy] = Pair{q.x, q.y} * Pair{p.z, square(p.z)};
        const F a = p.y + qy;
        const F b = p.x + qx;
        const F c = b * p.z;
        const auto [z, bb] = square(Pair{c, b});
        const auto [d, ac] = Pair{q.x, a} * Pair{z, c};
        const F x = reduce(square_product(a) + product(c, bb)) + ac + times_a(z);
        return {x, dot(Pair{d + x, q.x + q.y}, Pair{ac + z, square(z)}), z};
    }

    /// Higuchi and Takagi: 13M + 4S.
    static Projective add(const Projective& p, const Projective& q, const F& /*b*/) {
        const auto [a, b] = Pair{p.x, q.x} * Pair{q.z, p.z};
        const auto [c, d] = square(Pair{a, b});
        const auto [g, h] = Pair{p.y, q.y} * square(Pair{q.z, p.z});
        const F f = c + d;
        const auto [j, zz] = Pair{g + h, p.z} * Pair{a + b, q.z};
        const F z = f * zz;
        const F x = dot(Pair{a, b}, Pair{h + d, c + g});
        return {x, dot(Pair{dot(Pair{a, f}, Pair{j, g}), j + z}, Pair{f, x}), z};
    }
};

}  // namespace ecbench
