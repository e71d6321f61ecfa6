// Fields modulo 2^Bits - C in N limbs of Radix bits, whose spare bits let sums skip their carries.
// Magnitude m means that every limb is at most m·(2^Radix + 2^(Radix - 10)).
#pragma once

#include "algos/base/named_fields.hpp"
#include "algos/isa/words.hpp"

namespace ecbench {

template <const Natural& Prime, int Bits, Word C, int N, int Radix>
struct Unsaturated {
    using Limbs = Words<N>;

    static constexpr const Natural& kPrime = Prime;
    static constexpr int kLimbs = N;
    static constexpr bool kMontgomery = false;
    static constexpr int kMaxMagnitude = 15;
    static constexpr bool kLazy = false;
    static constexpr bool kSmallProducts = true;
    static constexpr bool kShortSums = false;
    static constexpr bool kInlined = true;

    ECBENCH_INLINE static constexpr Limbs unpack(const Natural& n) {
        Limbs a{};
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { a[i] = n.bits_from(i * Radix) & kMask; });
        return a;
    }

    /// a is canonical.
    ECBENCH_INLINE static Natural pack(const Limbs& a) {
        Natural n;
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { n.set_bits(i * Radix, a[i]); });
        return n;
    }

    /// Schoolbook, with the columns from N up wrapped around: N² products.
    ECBENCH_INLINE static Limbs multiply(const Limbs& a, const Limbs& b) {
        return by_columns(
            [&](int k, int i) ECBENCH_INLINE_LAMBDA {
                return Words<2>{a[i], i <= k ? b[k - i] : kWrap * b[N + k - i]};
            },
            false);
    }

    /// N(N + 1)/2 products.
    ECBENCH_INLINE static Limbs square(const Limbs& a) {
        return by_columns(
            [&](int k, int i) ECBENCH_INLINE_LAMBDA {
                const int j = (N + k - i) % N;
                return Words<2>{i < j ? 2 * a[i] : a[i], i <= k ? a[j] : kWrap * a[j]};
            },
            true);
    }

    template <Word Factor>
    ECBENCH_INLINE static Limbs times_small_plus(const Limbs& a, Limbs result) {
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA {
            const DoubleWord product = DoubleWord{a[i]} * Factor;
            result[i] += static_cast<Word>(product) & kMask;
            result[(i + 1) % N] += static_cast<Word>(product >> Radix) * (i + 1 < N ? 1 : kWrap);
        });
        return result;
    }

    ECBENCH_INLINE static Limbs add(Limbs a, const Limbs& b) {
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { a[i] += b[i]; });
        return a;
    }

    /// Adds a multiple of p whose limbs are all above b's.
    template <int Magnitude>
    ECBENCH_INLINE static Limbs subtract(Limbs a, const Limbs& b) {
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA {
            a[i] += (Magnitude + 1) * (i == 0 ? kMask + 1 - kWrap : kMask) - b[i];
        });
        return a;
    }

    ECBENCH_INLINE static Limbs half(Limbs a) {
        constexpr Limbs kP = unpack(Prime);
        const Word odd = value_barrier(0 - (a[0] & 1));
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { a[i] += kP[i] & odd; });
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA {
            a[i] = (a[i] >> 1) + (i + 1 < N ? (a[i + 1] & 1) << (Radix - 1) : 0);
        });
        return a;
    }

    /// To magnitude 1. Every limb carries at once.
    ECBENCH_INLINE static Limbs carry(const Limbs& a) {
        Limbs result;
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA {
            result[i] = (a[i] & kMask) + (i == 0 ? kWrap * (a[N - 1] >> Radix) : a[i - 1] >> Radix);
        });
        return result;
    }

    ECBENCH_INLINE static Limbs canonical(Limbs a) {
        a[0] += C * propagate(a);  // Now below 2p.
        Limbs less = a;
        less[0] += C;
        const Word at_least_p = propagate(less);
        propagate(a);
        move_if<N>(0 - at_least_p, a.data(), less.data());
        return a;
    }

    static bool within(const Limbs& a, int magnitude) {
        bool all = true;
        for (const Word limb : a) all = all && limb <= magnitude * kUnit;
        return all;
    }

private:
    static constexpr Word kMask = (Word{1} << Radix) - 1;
    static constexpr Word kUnit = (Word{1} << Radix) + (Word{1} << (Radix - 10));
    static constexpr Word kWrap = C << (N * Radix - Bits);  ///< 2^(N·Radix) modulo p.
    static constexpr DoubleWord kMaxLimb = DoubleWord{kUnit} * kMaxMagnitude;
    static_assert(kMaxLimb * kWrap >> kWordBits == 0, "a wrapped limb must fit a word");
    static_assert(kMaxLimb * kMaxLimb < ~DoubleWord{0} / (2 + (N - 1) * kWrap),
                  "a column and its carry must fit two");

    /// term(k, i) is the two factors that limb i of the first operand adds to column k. If `symmetric`, only
    /// those whose other limb is no lower count.
    template <class Term>
    ECBENCH_INLINE static Limbs by_columns(Term term, bool symmetric) {
        Limbs result;
        DoubleWord sum = 0;
        unrolled<N>([&](int k) ECBENCH_INLINE_LAMBDA {
            DoubleWord column = DoubleWord{term(k, 0)[0]} * term(k, 0)[1];
            unrolled<N, 1>([&](int i) ECBENCH_INLINE_LAMBDA {
                if (!symmetric || i <= (N + k - i) % N)
                    add_product<(N > 5)>(column, term(k, i)[0], term(k, i)[1]);
            });
            sum = column + (sum >> Radix);
            result[k] = static_cast<Word>(sum) & kMask;
        });
        sum = (sum >> Radix) * kWrap + result[0];
        result[0] = static_cast<Word>(sum) & kMask;
        result[1] += static_cast<Word>(sum >> Radix);
        return result;
    }

    /// Carries in turn, and returns the bits that lay above 2^Bits.
    ECBENCH_INLINE static Word propagate(Limbs& a) {
        Word excess = 0;
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA {
            const int bits = i + 1 < N ? Radix : Bits - i * Radix;
            a[i] += excess;
            excess = a[i] >> bits;
            a[i] &= (Word{1} << bits) - 1;
        });
        return excess;
    }
};

/// As in Robert's paper, which takes the representation from Langley.
using Field25519x51 = Unsaturated<kPrime25519, 255, 19, 5, 51>;
using Field521x58 = Unsaturated<kPrime521, 521, 1, 9, 58>;

}  // namespace ecbench
