// What BatchWindow needs beside Jacobian's formulas. An affine step is given the inverse of its denominator.
#pragma once

#include "algos/curve/batch_window.hpp"
#include "algos/curve/weierstrass/jacobian.hpp"

namespace ecbench {

template <PrimeField F, A Known>
struct JacobianSteps : Jacobian<F, Known> {
    using Base = Jacobian<F, Known>;
    using Equation = typename Base::Equation;

    static constexpr StepCost kTwiceCost{4, 4, 7};
    static constexpr StepCost kTwiceAddCost{12, 7, 17};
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

    [[gnu::noinline]] static F denominator(const Affine<F>& p, const Equation& /*curve*/) {
        return p.y + p.y;
    }
    [[gnu::noinline]] static F denominator(const Affine<F>& p, const Affine<F>& q) { return q.x - p.x; }

    [[gnu::noinline]] static Affine<F> twice_affine(const Affine<F>& p, const F& inverse,
                                                    const Equation& curve) {
        const auto thrice = [](const auto& t) ECBENCH_INLINE_LAMBDA { return t + t + t; };
        const auto rise = curve.by_a([&]() ECBENCH_INLINE_LAMBDA { return thrice(square(p.x) - F::one()); },
                                     [&]() ECBENCH_INLINE_LAMBDA { return thrice(reduced(square(p.x))); },
                                     [&](const auto& a) { return thrice(reduced(square(p.x))) + a; });
        return along(p, p.x, rise * inverse);
    }

    [[gnu::noinline]] static Affine<F> add_affine(const Affine<F>& p, const Affine<F>& q, const F& inverse) {
        return along(p, q.x, (q.y - p.y) * inverse);
    }

private:
    [[gnu::noinline]] static Affine<F> along(const Affine<F>& p, const F& other_x, const F& slope) {
        const F x = square(slope) - (p.x + other_x);
        return {x, slope * (p.x - x) - p.y};
    }
};

}  // namespace ecbench
