// The carry chains that long products are made of, over any Digit type D.
//
// D::Limb holds one limb of D::kBits bits for each of D::kLanes lanes. D has multiply_add(), which returns
// the low limb of a·b + t + carry and leaves the high one in carry; add(), the same for a + b + carry; and
// low_product(). The carry is a whole limb, so none of these can overflow.
#pragma once

#include "algos/base/counts.hpp"
#include "algos/base/inline.hpp"
#include "algos/base/natural.hpp"

namespace ecbench {

template <int Bits>
inline constexpr Word kLimbMask = ~Word{0} >> (kWordBits - Bits);

/// 32 or 64 bits in an ordinary register.
template <int Bits>
struct WordDigit {
    using Limb = Word;
    using Sum = std::conditional_t<Bits == kWordBits, DoubleWord, Word>;
    static constexpr int kBits = Bits;
    static constexpr int kLanes = 1;
    static constexpr MultiplyInstruction kInstruction = MultiplyInstruction::kMul;
    static constexpr int kInstructions = 1;     ///< For one multiply_add().
    static constexpr int kLowInstructions = 1;  ///< For one low_product().

    ECBENCH_INLINE static Word of(Word w) { return w; }
    ECBENCH_INLINE static Word low_product(Word a, Word b) { return a * b & kLimbMask<Bits>; }
    ECBENCH_INLINE static Word add(Word a, Word b, Word& carry) { return split(Sum{a} + b + carry, carry); }
    ECBENCH_INLINE static Word multiply_add(Word a, Word b, Word t, Word& carry) {
        return split(Sum{a} * b + t + carry, carry);
    }

private:
    ECBENCH_INLINE static Word split(Sum sum, Word& carry) {
        carry = static_cast<Word>(sum >> Bits);
        return static_cast<Word>(sum) & kLimbMask<Bits>;
    }
};

/// Strip, a power of two, is how many limbs of a running sum stay in registers.
template <class D, int Strip>
struct CarryChains : D {
    using Limb = typename D::Limb;
    static constexpr int kStrip = Strip;

    /// Returns the low limb of sum[0, N) + a[0, N)·w + t, and leaves the other N in `sum`.
    template <int N>
    ECBENCH_INLINE static Limb step(Limb* sum, const Limb* a, Limb w, Limb t) {
        const Limb low = D::multiply_add(a[0], w, sum[0], t);
        ECBENCH_UNROLL
        for (int k = 1; k < N; ++k) sum[k - 1] = D::multiply_add(a[k], w, sum[k], t);
        sum[N - 1] = t;
        return low;
    }

    /// t[0, 2n) = 2t + the squares of a's limbs.
    ECBENCH_INLINE static void double_and_add_squares(Limb* t, const Limb* a, int n) {
        Limb doubling{};
        Limb carry{};
        for (int i = 0; i < n; ++i, t += 2) {
            t[0] = D::multiply_add(a[i], a[i], D::add(t[0], t[0], doubling), carry);
            t[1] = D::add(D::add(t[1], t[1], doubling), Limb{}, carry);
        }
    }

    /// out = a + b, less m if that reaches R. Without m it cannot.
    ECBENCH_INLINE static void add_and_reduce(Limb* out, const Limb* a, const Limb* b, const Limb* m, int n) {
        Limb carry{};
        for (int i = 0; i < n; ++i) out[i] = D::add(a[i], b[i], carry);
        if (m != nullptr) subtract_if(out, out, m, n, carry);
    }

    /// out = t - top·m modulo R, where top is 0 or 1.
    ECBENCH_INLINE static void subtract_if(Limb* out, const Limb* t, const Limb* m, int n, Limb top) {
        const Limb mask = (Limb{} - top) & D::of(kLimbMask<D::kBits>);
        for (int i = 0; i < n; ++i) out[i] = D::add(t[i], (m[i] & mask) ^ mask, top);
    }
};

template <int N>
using Width = std::integral_constant<int, N>;

/// Covers [0, n) with calls of visit(Width<W>, start): the widest while it fits, then halves of it.
template <int Widest, class Visit>
ECBENCH_INLINE void in_strips(int n, Visit visit, int first = 0) {
    for (; first + Widest <= n; first += Widest) visit(Width<Widest>{}, first);
    if constexpr (Widest > 1) in_strips<Widest / 2>(n, visit, first);
}

/// A constant length that fits the registers is one strip.
template <int Widest, int N, class Visit>
requires(N <= Widest) ECBENCH_INLINE void in_strips(Width<N> n, Visit visit) {
    visit(n, 0);
}

}  // namespace ecbench
