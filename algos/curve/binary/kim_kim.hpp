// Kim-Kim coordinates on y² + xy = x³ + ax² + b: López-Dahab's, with ZZ = Z² kept beside them.
#pragma once

#include "algos/curve/binary/lopez_dahab.hpp"

namespace ecbench {

template <BinaryField F, bool AnyA>
struct KimKim : LopezDahab<F, AnyA> {
    using Base = LopezDahab<F, AnyA>;
    using Entry = Affine<F>;
    using Equation = BinaryEquation<F, AnyA>;
    struct Projective : Base::Projective {
        F zz;
    };

    static Projective from_affine(const Affine<F>& p) { return {Base::from_affine(p), F::one()}; }
    static Projective from_entry(const Entry& p) { return from_affine(p); }

    using Base::negate_if;
    static Projective negate_if(const Projective& p, bool negate) {
        return {Base::negate_if(p, negate), p.zz};
    }

    /// dbl-2007-kk: 4M + 5S for a = 1.
    ECBENCH_INLINE static Projective twice(const Projective& p, const Equation& curve) {
        const auto [xx, yy] = both(square(p.x), square(p.y));
        const F z = p.zz * xx;
        const auto [zz, z4] = both(square(z), square(p.zz));
        const F x = square(xx) + curve.b * z4;
        const F y = yy * (yy + x + z) + curve.b * zz + zz;
        return {{x, curve.a_is_one() ? y : y + rest_of_y(x, z, curve), z}, zz};
    }

    /// madd-2007-kk: 8M + 4S.
    ECBENCH_INLINE static Projective add(const Projective& p, const Entry& q, const Equation& curve) {
        const auto [qx, qy] = both(q.x * p.z, q.y * p.zz);
        const F a = p.x + qx;
        const F b = p.y + qy;
        const F c = a * p.z;
        const auto [z, aa] = both(square(c), square(a));
        const F zz = square(z);
        const auto [d, xz] = both(c * (b + c), q.x * z);
        const F x = square(b) + c * aa + d + curve.mul_by_a_plus_1(z);
        return {{x, (x + xz) * d + (q.x + q.y) * zz, z}, zz};
    }

    /// Kim and Kim give no projective addition. This is López-Dahab's and one more squaring.
    static Projective add(const Projective& p, const Projective& q, const Equation& curve) {
        const auto sum = Base::add(p, q, curve);
        return {sum, square(sum.z)};
    }

private:
    /// With e = a + 1, the double's Y has the further terms e·XZ + e²·Z².
    [[gnu::noinline]] static F rest_of_y(F x, F z, const Equation& curve) {
        return curve.mul_by_a_plus_1(z * (x + curve.mul_by_a_plus_1(z)));
    }
};

}  // namespace ecbench
