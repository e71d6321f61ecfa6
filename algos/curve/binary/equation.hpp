// The coefficients of y² + xy = x³ + ax² + b, and the affine lambda form of its points.
#pragma once

#include "algos/curve/concepts.hpp"
#include "algos/field/products.hpp"

namespace ecbench {

/// Unless AnyA, a is 0 or 1, and a product by it is a mask.
template <BinaryField F, bool AnyA>
class BinaryEquation {
public:
    explicit BinaryEquation(const Curve& curve)
        : b(F::from(curve.b)),
          a_is_one_(F::mask(curve.kind_of_a() == A::kOne)),
          a_is_zero_(F::mask(curve.kind_of_a() == A::kZero)),
          kind_(curve.kind_of_a()) {}

    ECBENCH_INLINE bool a_is_one() const { return kind_ == A::kOne; }
    ECBENCH_INLINE F a_plus_1() const { return F::one() & a_is_zero_; }
    ECBENCH_INLINE F mul_by_a(const F& t) const { return t & a_is_one_; }
    ECBENCH_INLINE F mul_by_a_plus_1(const F& t) const { return t & a_is_zero_; }

    F b;

private:
    typename F::Mask a_is_one_;
    typename F::Mask a_is_zero_;
    A kind_;
};

/// Only an a other than 0 and 1 costs a product.
template <BinaryField F>
class BinaryEquation<F, true> {
public:
    explicit BinaryEquation(const Curve& curve)
        : b(F::from(curve.b)), a_(F::from(curve.a)), kind_(curve.kind_of_a()) {}

    bool a_is_one() const { return kind_ == A::kOne; }
    F a_plus_1() const { return a_ + F::one(); }
    F mul_by_a(const F& t) const { return kind_ == A::kGeneral ? F(a_ * t) : a_is_one() ? t : F{}; }
    F mul_by_a_plus_1(const F& t) const { return mul_by_a(t) + t; }

    F b;

private:
    F a_;
    A kind_;
};

/// l is λ = x + y/x, the slope of the tangent. In the subgroup of odd order x is never 0.
template <class F>
struct LambdaAffine {
    F x, l;
};

/// 1M.
template <class F>
Affine<F> to_affine(const LambdaAffine<F>& p) {
    return {p.x, p.x * (p.x + p.l)};
}

}  // namespace ecbench
