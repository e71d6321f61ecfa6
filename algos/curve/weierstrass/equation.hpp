// The coefficients of y² = x³ + ax + b.
#pragma once

#include "algos/curve/endomorphism.hpp"
#include "algos/field/concepts.hpp"

namespace ecbench {

/// `Known` is the a for which the formulas are compiled.
template <PrimeField F, A Known>
class WeierstrassEquation {
public:
    static constexpr bool kMayHaveGlv = Known == A::kZero || Known == A::kAny;

    explicit WeierstrassEquation(const Curve& curve) : kind_(curve.kind_of_a()) {
        if constexpr (Known == A::kGeneral || Known == A::kAny) a_ = F::from(curve.a);
        if constexpr (kMayHaveGlv) {
            if (const Endomorphism* glv = Endomorphism::glv(curve)) {
                b = F::from(curve.b);
                beta = F::from(glv->beta);
            }
        }
    }

    ECBENCH_INLINE bool a_is_zero() const { return (Known == A::kAny ? kind_ : Known) == A::kZero; }

    /// The value of the function that applies. The last one gets a.
    ECBENCH_INLINE auto by_a(auto if_minus_3, auto if_zero, auto otherwise) const {
        if constexpr (Known == A::kMinus3)
            return if_minus_3();
        else if constexpr (Known == A::kZero)
            return if_zero();
        else if constexpr (Known == A::kGeneral)
            return F(otherwise(a_));
        else
            return kind_ == A::kMinus3 ? F(if_minus_3())
                   : kind_ == A::kZero ? F(if_zero())
                                       : F(otherwise(a_));
    }

    /// -a·t, where `twice` is 2t.
    ECBENCH_INLINE auto mul_by_minus_a(const F& t, const auto& twice) const {
        return by_a([&]() ECBENCH_INLINE_LAMBDA { return twice + t; }, []() { return F{}; },
                    [&](const auto& a) { return F{} - a * t; });
    }

    // Only on a curve with GLV's endomorphism.
    F b;
    F beta;

private:
    A kind_;
    F a_;
};

}  // namespace ecbench
