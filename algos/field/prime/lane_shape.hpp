// How a prime's residues lie in vector lanes, and the prime's digits in that radix.
#pragma once

#include <algorithm>

#include "algos/base/array.hpp"
#include "algos/field/prime/whole_products.hpp"

namespace ecbench {

template <const Natural& Prime>
struct LaneShape {
    static constexpr const Natural& kPrime = Prime;
    static constexpr int kBits = Prime.bit_length();

    /// B. With whole products, a signed column must hold 2N + 6 of them.
    static constexpr int kRadix = kHas52BitMultiply ? kIfmaBits : kBits + 4 <= 12 * 29 ? 29 : 28;
    /// N. Montgomery's factor is R = 2^NB, at least 16p.
    static constexpr int kLimbs = std::max(2, (kBits + 4 + kRadix - 1) / kRadix);
    static constexpr Word kMask = (Word{1} << kRadix) - 1;
    /// Those of p that lie in the last limb. It is 0 or less if that limb holds only the room above p.
    static constexpr int kTopBits = kBits - (kLimbs - 1) * kRadix;
    /// R/p is at least this.
    static constexpr int kRoom = 1 << std::min(kLimbs * kRadix - kBits, 12);
    static constexpr Word kInverse = negative_inverse(Prime.words[0]) & kMask;

    /// Signed, so that a NIST prime has few that are not 0. The lowest is -1 or positive.
    static constexpr Array<std::int64_t, kLimbs> kDigits = [] {
        Array<std::int64_t, kLimbs> digits{};
        Word carry = 0;
        for (int i = 0; i < kLimbs; ++i) {
            const Word digit = (Prime.bits_from(i * kRadix) & kMask) + carry;
            carry = (i == 0 ? digit == kMask : i + 1 < kLimbs && digit > kMask / 2) ? 1 : 0;
            digits[i] = static_cast<std::int64_t>(digit - (carry << kRadix));
        }
        return digits;
    }();

    /// 2^(kBits + 24)/p.
    static constexpr Word kReciprocal =
        static_cast<Word>((DoubleWord{1} << (std::min(kBits, kWordBits) + 24)) /
                          Prime.bits_from(std::max(0, kBits - kWordBits)));

    /// The non-adjacent form of 2^kBits - p: -1, 0 or 1 for each bit.
    static constexpr Array<signed char, kBits> kTail = [] {
        Natural tail;
        tail.set_bits(kBits, 1);
        tail.subtract(Prime);
        Array<signed char, kBits> signs{};
        for (int i = 0; i < kBits; ++i) {
            if (tail.bit(i) == 0) continue;
            signs[i] = (tail.bits_from(i + 1) & 1) != 0 ? -1 : 1;
            Natural power;
            power.flip(i);
            signs[i] < 0 ? tail.add(power) : tail.subtract(power);
        }
        return signs;
    }();

    /// The positions of those that are not 0.
    static constexpr auto kTailTerms = [] {
        constexpr int kCount = kBits - std::count(kTail.begin(), kTail.end(), 0);
        Array<int, kCount> positions{};
        for (int i = 0, found = 0; i < kBits; ++i) {
            if (kTail[i] != 0) positions[found++] = i;
        }
        return positions;
    }();

    /// Unless it is dense, p is 2^kBits less a few much smaller powers of 2. The top limb of a value is then
    /// its quotient by p, and shifts subtract that multiple.
    static constexpr bool kDense = kTopBits < 0 || kTailTerms.size() > 8 || kTailTerms.back() >= kBits - 16;

    /// Whether p is within 32 of 2^kBits, and the top limb is long enough to take the carries of a fold.
    static constexpr bool kSmallProducts = kLimbs >= 5 && kTopBits >= 23 && kTailTerms.back() < 5;
    /// Whether a product's upper columns are folded onto the lower ones. Then Montgomery's factor is 1.
    static constexpr bool kFolds = !kHas52BitMultiply && kSmallProducts && kTailTerms.back() > 0;
    static constexpr int kMontgomeryBits = kFolds ? 0 : kLimbs * kRadix;

    /// How much LaneLimbs::shrink() may add to a limb for each multiple of p, in halves of 2^B.
    static constexpr int kShrinkTerms = kDense ? 2 : kTailTerms.size();

    /// Whether a limb times that much is a shift that stays within the lane.
    static constexpr bool is_shift(Word size) {
        return std::has_single_bit(size) && (!kHas52BitMultiply || size <= 2);
    }

    /// Modulo 2^521 - 1 with IFMA, a column that has not been carried can be a digit of the quotient.
    static constexpr bool kWholeColumns = kHas52BitMultiply && kDigits[0] == -1 && kDigits.back() == 2 &&
                                          std::count(kDigits.begin(), kDigits.end(), 0) == kLimbs - 2;

    /// The multiply instructions of a product, a square and a reduction.
    static constexpr int kHalves = kHas52BitMultiply ? 2 : 1;
    static constexpr int kProductCost = kHas52BitMultiply ? 2 * kLimbs * kLimbs : whole_products(kLimbs);
    static constexpr int kSquareCost = kHalves * kLimbs * (kLimbs + 1) / 2;
    static constexpr int kReductionCost = [] {
        if (kFolds) return 2 * (kLimbs - 1);
        int row = kInverse == 1 || kInverse == kMask ? 0 : 2;
        for (int i = 1; i < kLimbs; ++i)
            row += kDigits[i] == 0 || is_shift(kDigits[i] < 0 ? -kDigits[i] : kDigits[i]) ? 0 : kHalves;
        return row * kLimbs;
    }();
};

}  // namespace ecbench
