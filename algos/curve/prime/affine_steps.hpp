// What BatchWindow needs beside Jacobian's formulas. An affine step is given the inverse of its denominator.
#pragma once

#include "algos/curve/batch_window.hpp"
#include "algos/curve/prime/jacobian.hpp"

namespace ecbench {

template <class F>
struct JacobianSteps : Jacobian<F> {
    using Base = Jacobian<F>;

    static constexpr StepCost kTwiceCost{4, 4, 7};
    static constexpr StepCost kTwiceAddCost{12, 7, 17};
    static constexpr StepCost kAffineTwiceCost{2, 2, 4};
    static constexpr StepCost kAffineAddCost{2, 1, 3};

    /// p becomes 2^bits·p + q.
    [[gnu::noinline]] static void shift_and_add(typename Base::Projective& p, int bits, const Affine<F>& q) {
        auto sum = p;
        for (int i = 0; i < bits; ++i) sum = Base::twice(sum, {});
        p = Base::add(sum, q, {});
    }

    static F denominator(const Affine<F>& p) { return p.y + p.y; }
    static F denominator(const Affine<F>& p, const Affine<F>& q) { return q.x - p.x; }

    [[gnu::noinline]] static Affine<F> twice_affine(const Affine<F>& p, const F& inverse) {
        const auto third = square(p.x) - F::one();
        return along(p, p.x, plus_excess<F>(third + third + third) * inverse);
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
