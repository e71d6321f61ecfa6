// Knudsen's point halving on y² + xy = x³ + ax² + b, for odd m and Tr(a) = 1.
//
// To halve (u, v), solve s² + s = u + a and let t = v + us. If Tr(t) = 0 the half has λ = s and x² = t + u;
// otherwise λ = s + 1 and x² = t. The test picks the half that lies in the subgroup of odd order.
#pragma once

#include "algos/curve/binary/affine.hpp"

namespace ecbench {

template <class F>
struct Half {
    LambdaAffine<F> point;
    F slope;  ///< s for the next halving.
};

/// The next slope is H(x) = H(x²) + x, so the half-trace need not wait for the square root. A run of halvings
/// is bound by latency, and this takes the root off its critical path.
template <class F, class HalfTrace>
[[gnu::always_inline]] inline Half<F> finish_halving(const F& u, const F& slope, const F& t,
                                                     const HalfTrace& h) {
    const auto other = trace(t);
    const F xx = t + u + (u & other);
    const F x = square_root(xx);
    return {{x, slope + (F::one() & other)}, h(plus_excess<F>(xx)) + x};
}

template <class F, class HalfTrace>
[[gnu::noinline]] Half<F> halve_affine(const Affine<F>& p, const HalfTrace& h) {
    const F slope = h(plus_excess<F>(p.x));
    return finish_halving(p.x, slope, p.y + p.x * slope, h);
}

/// Each halving costs 1M, a square root and a half-trace. One copy serves every coordinate system.
template <class F, class HalfTrace>
[[gnu::noinline]] void halve_repeatedly(Point& out, const Half<F>& start, int times, const HalfTrace& h) {
    static_assert(sizeof(Half<F>) <= sizeof(Point));
    Half<F> p = start;
    for (int i = 0; i < times; ++i) {
        const F u = p.point.x;
        p = finish_halving(u, p.slope, u * (u + p.point.l + p.slope), h);
    }
    ::new (static_cast<void*>(&out)) Half<F>(p);
}

}  // namespace ecbench
