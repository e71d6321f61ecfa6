// Scalars as a fixed number of signed odd digits, chosen so that the left-to-right method meets no equal,
// opposite or neutral point. Constant time.
//
// Every w bits c of the result stand for the digit 2c + 1 - 2^w. Before the last addition the sum is an even
// multiple below the order r and above any digit, so only that one can fail: for k = r, and for the one
// k = r + 2d whose last digit is d.
#pragma once

#include "algos/base/inline.hpp"
#include "algos/model/curve.hpp"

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

    OddWindows(const Natural& order, int width);
    /// Whether the table stays well below the order, and the digits fit a Natural.
    static bool fit(const Natural& order, int width);

    /// k is below the order. The digits of 0 are those of 1, so that result needs discard_if_zero().
    void recode(Natural& digits_of_k, const Natural& k) const;

    static void discard_if_zero(AffinePoint& result, const Natural& k);

    ECBENCH_INLINE std::size_t entries() const { return std::size_t{1} << (window - 1); }
    ECBENCH_INLINE Digit digit(const Natural& digits_of_k, int i) const {
        const Word bits = digits_of_k.bits_from(i * window);
        const Word negative = (bits >> (window - 1) & 1) - 1;
        return {(bits ^ negative) & (entries() - 1), negative};
    }

    int window;
    int digits = 0;

private:
    Natural order_;
    Natural exceptional_;  ///< Above the order if no scalar is.
    Natural opposite_;     ///< 2r less that.
};

}  // namespace ecbench
