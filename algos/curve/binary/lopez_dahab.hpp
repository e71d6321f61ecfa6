// López-Dahab coordinates on y² + xy = x³ + ax² + b: x = X/Z and y = Y/Z².
#pragma once

#include "algos/curve/binary/equation.hpp"

namespace ecbench {

template <BinaryField F, bool AnyA>
struct LopezDahab : NeutralAtInfinity {
    using Field = F;
    using Equation = BinaryEquation<F, AnyA>;
    using Entry = Affine<F>;
    struct Projective {
        F x, y, z;
    };

    static constexpr bool kEntryIsAffine = true;

    static Projective from_affine(const Affine<F>& p) { return {p.x, p.y, F::one()}; }
    static Projective from_entry(const Entry& p) { return from_affine(p); }
    static Entry to_entry(const Projective& p, const F& inverse_z) {
        const auto [x, y] = both(p.x * inverse_z, p.y * square(inverse_z));
        return {x, y};
    }
    static const Affine<F>& entry_to_affine(const Entry& p) { return p; }
    static Entry half_to_entry(const LambdaAffine<F>& p) { return to_affine(p); }

    /// The one negation that costs a product, and so is worth a branch.
    static Projective negate_if(const Projective& p, bool negate) {
        return negate ? Projective{p.x, p.y + p.x * p.z, p.z} : p;
    }
    static Entry negate_if(const Entry& p, bool negate) { return {p.x, p.y + (p.x & F::mask(negate))}; }

    /// dbl-2005-l (Lange), which does not need b: 4M + 4S.
    ECBENCH_INLINE static Projective twice(const Projective& p, const Equation& curve) {
        const F a = p.x * p.z;
        const auto [xx, z] = both(square(p.x), square(a));
        const F c = xx + p.y;
        const F d = a * c;
        const F x = square(c) + d + curve.mul_by_a(z);
        return {x, (z + d) * x + square(xx) * z, z};
    }

    /// madd-2005-dl (Al-Daoud, Mahmod, Rushdan and Kilicman): 8M + 5S.
    ECBENCH_INLINE static Projective add(const Projective& p, const Entry& q, const Equation& curve) {
        const auto [qx, qy] = both(q.x * p.z, q.y * square(p.z));
        const F a = p.y + qy;
        const F b = p.x + qx;
        const F c = b * p.z;
        const auto [z, bb] = both(square(c), square(b));
        const auto [d, ac] = both(q.x * z, a * c);
        const F x = square(a) + c * bb + ac + curve.mul_by_a(z);
        return {x, (d + x) * (ac + z) + (q.x + q.y) * square(z), z};
    }

    /// add-2005-dl (Higuchi and Takagi): 13M + 4S.
    static Projective add(const Projective& p, const Projective& q, const Equation& /*curve*/) {
        const auto [a, b] = both(p.x * q.z, q.x * p.z);
        const auto [c, d] = both(square(a), square(b));
        const auto [qzz, pzz] = both(square(q.z), square(p.z));
        const auto [g, h] = both(p.y * qzz, q.y * pzz);
        const F f = c + d;
        const auto [j, zz] = both((g + h) * (a + b), p.z * q.z);
        const F z = f * zz;
        const F x = a * (h + d) + b * (c + g);
        return {x, (a * j + f * g) * f + (j + z) * x, z};
    }
};

}  // namespace ecbench
