// The module that validates a public key on y² + xy = x³ + ax² + b, for an odd degree and a cofactor of 2
// or 4.
//
// A point is a double just if Tr(x) = Tr(a). With the cofactor 4, where Tr(a) = 0, its half must be a double
// too. That half has x² = y + xs or that plus x, where s² + s = x + a.
#pragma once

#include "algos/model/curve.hpp"

namespace ecbench {

/// x and y are in range. Of a compressed point, y holds SEC 1's bit, and becomes the ordinate.
template <class K>
bool is_binary_key(const Curve& curve, AffinePoint& point, bool compressed) {
    using L = typename K::Lanes;
    using F = typename K::Field;
    const auto number = [](const F& element) {
        Natural n;
        store(n, element);
        return n;
    };
    const auto has_trace = [&](const F& element) { return number(F::one() & trace(element)) != Natural{}; };
    if (point.x == Natural{}) return false;
    const F x = F::from(point.x);
    const F sum = x + F::from(curve.a);
    const F b = F::from(curve.b);
    const F xx = L::times(x, x);
    F y = F::from(point.y);
    if (compressed) {
        const F z = L::half_traces()(sum + L::times(b, L::invert(xx)));
        y = L::times(x, number(z).bit(0) == point.y.bit(0) ? z : F(z + F::one()));
        point.y = number(y);
    }
    if (number(L::times(y, y + x) + L::times(xx, sum) + b) != Natural{} || has_trace(sum)) return false;
    return curve.cofactor.words[0] == 2 || !has_trace(y + L::times(x, L::half_traces()(sum)));
}

}  // namespace ecbench
