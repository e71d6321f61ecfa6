// From a request's index to a compile-time field.
#pragma once

#include "algos/backends/code.hpp"
#include "algos/model/tuned.hpp"
#include "algos/model/two_forms.hpp"

namespace ecbench {

/// Returns make<polynomial>().
auto on_tuned_polynomial(const FieldRequest& request, auto make) {
    return at_index<kTunedPolynomials.size()>(request.tuned, [&]<int I>(std::integral_constant<int, I>) {
        return make.template operator()<kTunedPolynomials[I]>();
    });
}

/// Which formulas are compiled on a prime field, and what they know of the coefficients.
struct AnyPrime {
    static constexpr A kA = A::kGeneral;
    static constexpr bool kOtherModels = true;
    static constexpr A kEdwardsA = A::kGeneral;
    static constexpr Word kA24 = 0;
};

template <int I>
struct TunedPrimeAt {
    static constexpr const Natural& kP = *kTunedPrimes[I].p;
    static constexpr A kA = kTunedPrimes[I].a;
    static constexpr bool kOtherModels = kTunedPrimes[I].other_models;
    static constexpr A kEdwardsA = A::kMinus1;
    static constexpr Word kA24 = kA24Of25519;
};

/// Returns make(TunedPrimeAt<index>{}).
auto on_tuned_prime(const FieldRequest& request, auto make) {
    return at_index<kTunedPrimes.size()>(
        request.tuned, [&]<int I>(std::integral_constant<int, I>) { return make(TunedPrimeAt<I>{}); });
}

}  // namespace ecbench
