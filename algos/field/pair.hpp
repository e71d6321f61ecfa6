// Two independent field operations, written side by side. A field with two multiplier lanes overloads these
// and does both at once; any other does them in turn.
#pragma once

namespace ecbench {

template <class F>
struct Pair {
    F first;
    F second;
};

template <class F>
Pair(F, F) -> Pair<F>;

template <class F>
[[gnu::always_inline]] inline Pair<F> operator*(const Pair<F>& a, const Pair<F>& b) {
    return {a.first * b.first, a.second * b.second};
}

template <class F>
[[gnu::always_inline]] inline Pair<F> operator*(const Pair<F>& a, const F& b) {
    return a * Pair{b, b};
}

template <class F>
[[gnu::always_inline]] inline Pair<F> square(const Pair<F>& a) {
    return {square(a.first), square(a.second)};
}

/// a.first·b.first + a.second·b.second, with one reduction.
template <class F>
[[gnu::always_inline]] inline F dot(const Pair<F>& a, const Pair<F>& b) {
    if constexpr (F::kPaired) {
        const auto [first, second] = a * b;
        return first + second;
    } else {
        return reduce(product(a.first, b.first) + product(a.second, b.second));
    }
}

}  // namespace ecbench
