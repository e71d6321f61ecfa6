// What windows need beside Lambda's formulas. An affine step is given the inverse of its denominator.
#pragma once

#include "algos/base/counts.hpp"
#include "algos/curve/binary/lambda.hpp"

namespace ecbench {

template <BinaryField F, bool AnyA>
struct LambdaSteps : Lambda<F, AnyA> {
    using Base = Lambda<F, AnyA>;
    using Entry = LambdaAffine<F>;
    using Equation = BinaryEquation<F, AnyA>;
    using Base::denominator;

    static constexpr bool kMayHaveGlv = false;
    static constexpr StepCost kTwiceCost{4, 4, 7};
    static constexpr StepCost kTwiceAddCost{10, 6, 14};
    static constexpr StepCost kAffineTwiceCost{1, 3, 4};
    static constexpr StepCost kAffineAddCost{6, 3, 9};

    /// p becomes 2^bits·p + q.
    [[gnu::noinline]] static void shift_and_add(typename Base::Projective& p, int bits, const Entry& q,
                                                const Equation& curve) {
        auto sum = p;
        for (int i = 1; i < bits; ++i) sum = Base::twice(sum, curve);
        p = Base::twice_add(sum, q, curve);
    }

    /// p becomes p + q, or 2p + q.
    [[gnu::noinline]] static void accumulate(typename Base::Projective& p, bool doubled, const Entry& q,
                                             const Equation& curve) {
        if (doubled) return shift_and_add(p, 1, q, curve);
        p = Base::add(p, q, curve);
    }

    /// The x of the double.
    [[gnu::noinline]] static F denominator(const Entry& p, const Equation& curve) {
        return square(p.l) + curve.a_plus_1() + p.l + F::one();
    }
    [[gnu::noinline]] static F denominator(const Entry& p, const Entry& q, const Equation& /*curve*/) {
        return (p.l + q.l) * square(p.x + q.x);
    }

    [[gnu::noinline]] static Entry twice_affine(const Entry& p, const F& inverse, const Equation& curve) {
        const F ll = square(p.l) + curve.a_plus_1();
        return {ll + p.l + F::one(), square(p.x) * inverse + ll};
    }

    [[gnu::noinline]] static Entry add_affine(const Entry& p, const Entry& q, const F& inverse,
                                              const Equation& /*curve*/) {
        const auto [apx, aqx] = both(p.x * (p.l + q.l), q.x * (p.l + q.l));
        const auto [x, l] = both(apx * aqx * inverse, square(aqx + square(p.x + q.x)) * inverse);
        return {x, l + p.l + F::one()};
    }
};

}  // namespace ecbench
