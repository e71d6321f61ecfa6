// What windows need beside Jacobian's formulas. An affine step is given the inverse of its denominator.
#pragma once

#include "algos/base/counts.hpp"
#include "algos/curve/weierstrass/jacobian.hpp"

namespace ecbench {

template <PrimeField F, A Known>
struct JacobianSteps : Jacobian<F, Known> {
    using Base = Jacobian<F, Known>;
    using Equation = typename Base::Equation;
    using Base::denominator;

    static constexpr bool kHasShift = true;
    static constexpr bool kMayHaveGlv = Equation::kMayHaveGlv;
    static constexpr StepCost kTwiceCost = Known == A::kZero     ? StepCost{3, 4, 6}
                                           : Known == A::kMinus3 ? StepCost{4, 4, 7}
                                                                 : StepCost{4, 6, 9};
    static constexpr StepCost kTwiceAddCost{kTwiceCost.products + 8, kTwiceCost.squares + 3,
                                            kTwiceCost.reductions + 10};
    static constexpr StepCost kAffineTwiceCost{2, 2, 4};
    static constexpr StepCost kAffineAddCost{2, 1, 3};

    /// p becomes 2^bits·p.
    [[gnu::noinline]] static void shift(typename Base::Projective& p, int bits, const Equation& curve) {
        for (int i = 0; i < bits; ++i) p = Base::twice(p, curve);
    }

    /// p becomes 2^bits·p + q.
    [[gnu::noinline]] static void shift_and_add(typename Base::Projective& p, int bits, const Affine<F>& q,
                                                const Equation& curve) {
        shift(p, bits, curve);
        p = Base::add(p, q, curve);
    }

    /// p becomes p + q, or 2p + q.
    static void accumulate(typename Base::Projective& p, bool doubled, const Affine<F>& q,
                           const Equation& curve) {
        shift_and_add(p, doubled ? 1 : 0, q, curve);
    }

    /// p becomes 2^bits·p + q + r on y² = x³ + b. Only p and the result must not be neutral.
    [[gnu::noinline]] static void shift_and_add_completely(typename Base::Projective& p, int bits,
                                                           const Affine<F>& q, const Affine<F>& r, const F& b,
                                                           const Equation& curve) {
        shift(p, bits, curve);
        p = {times(p.x, p.z), p.y, times(times(p.z, p.z), p.z)};
        const F b3 = b + b + b;
        add_homogeneous(p, q, b3);
        add_homogeneous(p, r, b3);
        p = {times(p.x, p.z), times(p.y, times(p.z, p.z)), p.z};
    }

    /// Off the hot path, one copy of a product is enough.
    [[gnu::noinline]] static F times(const F& a, const F& b) { return a * b; }

    [[gnu::noinline]] static F denominator(const Affine<F>& p, const Equation& /*curve*/) {
        return p.y + p.y;
    }
    [[gnu::noinline]] static F denominator(const Affine<F>& p, const Affine<F>& q,
                                           const Equation& /*curve*/) {
        return q.x - p.x;
    }

    [[gnu::noinline]] static Affine<F> twice_affine(const Affine<F>& p, const F& inverse,
                                                    const Equation& curve) {
        const auto thrice = [](const auto& t) ECBENCH_INLINE_LAMBDA { return t + t + t; };
        const auto rise = curve.by_a([&]() ECBENCH_INLINE_LAMBDA { return thrice(square(p.x) - F::one()); },
                                     [&]() ECBENCH_INLINE_LAMBDA { return thrice(reduced(square(p.x))); },
                                     [&](const auto& a) { return thrice(reduced(square(p.x))) + a; });
        return along(p, p.x, rise * inverse);
    }

    [[gnu::noinline]] static Affine<F> add_affine(const Affine<F>& p, const Affine<F>& q, const F& inverse,
                                                  const Equation& /*curve*/) {
        return along(p, q.x, (q.y - p.y) * inverse);
    }

private:
    /// The complete mixed addition of Renes, Costello and Batina for a = 0, where x = X/Z and y = Y/Z.
    [[gnu::noinline]] static void add_homogeneous(typename Base::Projective& p, const Affine<F>& q,
                                                  const F& b3) {
        const F xx = times(p.x, q.x);
        const F yy = times(p.y, q.y);
        const F bz = times(b3, p.z);
        const F xy = times(p.x, q.y) + times(q.x, p.y);
        const F yz = p.y + times(q.y, p.z);
        const F bxz = times(b3, p.x + times(q.x, p.z));
        const F sum = yy + bz;
        const F difference = yy - bz;
        const F xx3 = xx + xx + xx;
        p = {times(xy, difference) - times(yz, bxz), times(sum, difference) + times(xx3, bxz),
             times(yz, sum) + times(xx3, xy)};
    }

    [[gnu::noinline]] static Affine<F> along(const Affine<F>& p, const F& other_x, const F& slope) {
        const F x = square(slope) - (p.x + other_x);
        return {x, slope * (p.x - x) - p.y};
    }
};

}  // namespace ecbench
