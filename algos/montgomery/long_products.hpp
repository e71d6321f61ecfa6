// Schoolbook products on carry chains C. A strip of one operand meets every limb of the other, so the running
// sum is read and written once a strip, not once a product.
#pragma once

#include "algos/base/array.hpp"
#include "algos/montgomery/carry_chains.hpp"

namespace ecbench {

/// Adds a[0, W)·b[j] to t[j] for j in [first, last). `sum` holds the W limbs that are still to be added.
template <class C, int W, class Limb>
ECBENCH_INLINE void run_strip(Limb* sum, Limb* t, const Limb* a, const Limb* b, int first, int last) {
    t += first;
    if (__builtin_constant_p(last - first) && last - first <= W) {
        ECBENCH_UNROLL
        for (int j = 0; j < W; ++j) {
            if (j < last - first) t[j] = C::template step<W>(sum, a, b[first + j], t[j]);
        }
        return;
    }
    for (const Limb *end = b + last, *next = b + first; next != end; ++next, ++t)
        *t = C::template step<W>(sum, a, *next, *t);
}

template <int W, class Limb>
ECBENCH_INLINE void copy_limbs(Limb* to, const Limb* from) {
    ECBENCH_UNROLL
    for (int k = 0; k < W; ++k) to[k] = from[k];
}

template <class Limb>
ECBENCH_INLINE void clear_limbs(Limb* t, int n) {
    for (int i = 0; i < n; ++i) t[i] = Limb{};
}

/// As WordKernels::multiply, but words of t outside the columns that were computed keep their values.
template <class C, class Limb, class Length>
ECBENCH_INLINE void multiply_long(Limb* t, const Limb* a, Length na, const Limb* b, int nb, int low,
                                  int high) {
    clear_limbs(t, nb);
    in_strips<C::kStrip>(na, [&]<int W>(Width<W>, int i) ECBENCH_INLINE_LAMBDA {
        const int first = low - i - W + 1 > 0 ? low - i - W + 1 : 0;
        const int last = high - i < nb ? high - i : nb;
        if (first >= last) return;
        Array<Limb, W> sum{};
        run_strip<C, W>(sum.data(), t + i, a + i, b, first, last);
        copy_limbs<W>(t + i + last, sum.data());
    });
}

/// t[0, 2n) = a², with each product of two different limbs computed once.
template <class C, class Limb, class Length>
ECBENCH_INLINE void square_long(Limb* t, const Limb* a, Length n) {
    clear_limbs(t, n);
    in_strips<C::kStrip>(n, [&]<int W>(Width<W>, int i) ECBENCH_INLINE_LAMBDA {
        Array<Limb, W> sum{};
        // Inside the strip, limb S meets only the S before it.
        [&]<int... S>(std::integer_sequence<int, 0, S...>) ECBENCH_INLINE_LAMBDA {
            ((t[2 * i + S] = C::template step<S>(sum.data(), a + i, a[i + S], t[2 * i + S])), ...);
        }
        (std::make_integer_sequence<int, W>{});
        run_strip<C, W>(sum.data(), t + i, a + i, a, i + W, n);
        copy_limbs<W>(t + i + n, sum.data());
    });
    C::double_and_add_squares(t, a, n);
}

/// out[0, n) = t + a·w. Returns the carry. `out` may be t, or lie below it.
template <class C, class Limb>
ECBENCH_INLINE Limb add_long_row(Limb* out, const Limb* t, const Limb* a, int n, Limb w) {
    Limb carry{};
    in_strips<C::kStrip>(n, [&]<int W>(Width<W>, int j) ECBENCH_INLINE_LAMBDA {
        Array<Limb, W> sum;
        copy_limbs<W>(sum.data(), t + j);
        out[j] = C::template step<W>(sum.data(), a + j, w, carry);
        copy_limbs<W - 1>(out + j + 1, sum.data());
        carry = sum[W - 1];
    });
    return carry;
}

}  // namespace ecbench
