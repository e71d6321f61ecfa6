// The one list of tuned fields. Every other curve runs on the generic ones.
#pragma once

#include "algos/base/named_fields.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

/// A prime, with the Weierstrass a for which the formulas are compiled on it.
struct TunedPrime {
    const Natural* p;
    A a;
    /// Whether those of the Jacobi quartic, and of Curve25519 in its two forms, are compiled too.
    bool other_models = false;
};

inline constexpr std::array kTunedPrimes{
    TunedPrime{&kPrime192, A::kMinus3}, TunedPrime{&kPrime224, A::kMinus3},
    TunedPrime{&kPrime256, A::kMinus3}, TunedPrime{&kPrime384, A::kMinus3},
    TunedPrime{&kPrime521, A::kMinus3}, TunedPrime{&kPrime25519, A::kMinus3, true},
    TunedPrime{&kPrime256k1, A::kZero}, TunedPrime{&kPrimeBls381, A::kZero},
    TunedPrime{&kPrimeBn254, A::kZero}, TunedPrime{&kPrime25519, A::kGeneral},
};

/// On these, one compiled formula serves a = 0 and a = 1.
inline constexpr std::array kTunedPolynomials{kModulus163, kModulus233, kModulus283, kModulus409,
                                              kModulus571};

/// The curve's place in its list, or -1. Without `with_a`, a binary curve's a may be any.
int tuned_index(const Curve& curve, bool with_a = true);

inline bool is_tuned(const Curve& curve, bool with_a = true) {
    return tuned_index(curve, with_a) >= 0;
}

/// Returns make(std::integral_constant<int, index>{}), for an index below Count.
template <int Count, class Make>
auto at_index(int index, Make make) {
    if constexpr (Count > 1) {
        if (index != Count - 1) return at_index<Count - 1>(index, make);
    }
    return make(std::integral_constant<int, Count - 1>{});
}

}  // namespace ecbench
