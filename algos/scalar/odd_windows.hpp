// Scalars as a fixed number of signed odd digits, chosen so that the left-to-right method meets no equal,
// opposite or neutral point. Constant time.
//
// Every w bits c of the result stand for the digit 2c + 1 - 2^w. Before the last addition the sum is an even
// multiple below the order r and above any digit, so only that one can fail: for k = r, and for the one
// k = r + 2d whose last digit is d.
//
// With GLV both halves of the scalar are odd, and their digits take turns. A sum could fail only on a
// multiple u + vλ = 0 of the point. The digits keep (u, v) from being (0, 0), and until the last window it is
// shorter than any other such pair. So only the last two additions need a complete formula.
#pragma once

#include "algos/base/inline.hpp"
#include "algos/curve/endomorphism.hpp"

namespace ecbench {

/// How batch-window doubles and adds.
enum class Steps { kProjective, kAffine };

class OddWindows {
public:
    static constexpr int kMinWindow = 2;
    static constexpr int kMaxWindow = 6;
    static constexpr int kMaxEntries = 1 << (kMaxWindow - 1);

    /// ±(2·entry + 1).
    struct Digit {
        Word entry;
        Word negative;  ///< All ones or 0.
    };

    OddWindows(const Natural& order, int width, const Endomorphism* glv = nullptr);
    /// Whether the table stays well below the order, and the digits fit a Natural.
    static bool fit(const Natural& order, int width, const Endomorphism* glv = nullptr);

    /// k is below the order. The digits of 0 are those of 1, so that result needs discard_if_zero().
    void recode(Natural& digits_of_k, const Natural& k) const;

    static void discard_if_zero(AffinePoint& result, const Natural& k);

    ECBENCH_INLINE std::size_t entries() const { return std::size_t{1} << (window - 1); }
    ECBENCH_INLINE bool splits() const { return glv_ != nullptr; }

    // A walk adds terms, from the last down to term 0.
    ECBENCH_INLINE int terms() const { return splits() ? 2 * digits : digits; }
    /// How many terms at the end need a complete formula.
    ECBENCH_INLINE int unsafe_terms() const { return splits() ? 2 : 0; }
    /// Whether it is a multiple of the point's image under the endomorphism.
    ECBENCH_INLINE bool is_image(int term) const { return splits() && term % 2 != 0; }
    ECBENCH_INLINE int doublings_before(int term) const { return splits() && term % 2 == 0 ? 0 : window; }
    ECBENCH_INLINE Digit digit(const Natural& digits_of_k, int term) const {
        const int place = splits() ? term / 2 + term % 2 * digits : term;
        const Word bits = digits_of_k.bits_from(place * window);
        const Word negative = (bits >> (window - 1) & 1) - 1;
        return {(bits ^ negative) & (entries() - 1), negative};
    }

    int window;
    int digits = 0;  ///< Of the scalar, or of each half.

private:
    /// Puts the digits of ±odd from that bit up.
    void put_digits(Natural& digits_of_k, int start, const Natural& odd, Word negative) const;

    const Endomorphism* glv_;
    Natural order_;
    Natural exceptional_;  ///< Above the order if no scalar is.
    Natural opposite_;     ///< 2r less that.
};

}  // namespace ecbench
