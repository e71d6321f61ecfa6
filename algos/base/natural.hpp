// The fixed-size integer in which scalars and coordinates cross every interface.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace ecbench {

using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;

inline constexpr int kWordBits = 64;

constexpr int words_for(int bits) {
    return (bits + kWordBits - 1) / kWordBits;
}

/// -1/odd modulo 2^64, by Newton's iteration.
constexpr Word negative_inverse(Word odd) {
    Word inverse = odd;
    for (int correct_bits = 3; correct_bits < kWordBits; correct_bits *= 2) inverse *= 2 - odd * inverse;
    return 0 - inverse;
}

/// An integer below 2^576, or a polynomial over GF(2) with bit i as the coefficient of x^i.
struct Natural {
    static constexpr int kWords = 9;
    static constexpr int kBits = kWords * kWordBits;

    std::array<Word, kWords> words{};  ///< Least significant first.

    /// For constants in the source: lower-case digits, no prefix.
    static constexpr Natural from_hex(std::string_view digits) {
        Natural n;
        int position = 4 * static_cast<int>(digits.size());
        for (const char c : digits) {
            position -= 4;
            const auto digit = static_cast<Word>(c <= '9' ? c - '0' : c - 'a' + 10);
            n.words.at(position / kWordBits) |= digit << (position % kWordBits);
        }
        return n;
    }

    constexpr Word bit(int i) const { return (words[i / kWordBits] >> (i % kWordBits)) & 1; }
    constexpr void flip(int i) { words[i / kWordBits] ^= Word{1} << (i % kWordBits); }

    /// Bits i to i + 63; those past the end are 0.
    constexpr Word bits_from(int i) const {
        const auto word = [this](int n) { return n < kWords ? words[n] : 0; };
        const DoubleWord both = DoubleWord{word(i / kWordBits + 1)} << kWordBits | word(i / kWordBits);
        return static_cast<Word>(both >> (i & (kWordBits - 1)));
    }

    /// Sets the bits of `limb` from bit i up, as far as they fit.
    [[gnu::always_inline]] constexpr void set_bits(int i, Word limb) {
        const DoubleWord shifted = DoubleWord{limb} << (i & (kWordBits - 1));
        if (i < kBits) words[i / kWordBits] |= static_cast<Word>(shifted);
        if (i + kWordBits < kBits) words[i / kWordBits + 1] |= static_cast<Word>(shifted >> kWordBits);
    }

    /// Variable time.
    constexpr int bit_length() const {
        for (int i = kWords - 1; i >= 0; --i) {
            if (words[i] != 0) return (i + 1) * kWordBits - std::countl_zero(words[i]);
        }
        return 0;
    }

    /// Both return the carry or the borrow out of the top word.
    constexpr bool add(const Natural& other) {
        DoubleWord carry = 0;
        for (int i = 0; i < kWords; ++i) {
            carry = (carry >> kWordBits) + words[i] + other.words[i];
            words[i] = static_cast<Word>(carry);
        }
        return carry >> kWordBits != 0;
    }
    constexpr bool subtract(const Natural& other) {
        Word borrow = 0;
        for (int i = 0; i < kWords; ++i) {
            const DoubleWord difference = DoubleWord{words[i]} - other.words[i] - borrow;
            words[i] = static_cast<Word>(difference);
            borrow = static_cast<Word>(difference >> kWordBits) & 1;
        }
        return borrow != 0;
    }

    friend constexpr bool operator==(const Natural&, const Natural&) = default;
};

/// 2^exponent modulo a modulus above 1. Slow: for set-up.
constexpr Natural power_of_two(int exponent, const Natural& modulus) {
    // On bare words, and only those in use, because compilers evaluate this for every module.
    Natural power{{1}};
    Natural less;
    Word* const p = power.words.data();
    Word* const d = less.words.data();
    const Word* const m = modulus.words.data();
    const int count = words_for(modulus.bit_length());
    for (int i = 0; i < exponent; ++i) {
        Word carry = 0;
        Word borrow = 0;
        for (int j = 0; j < count; ++j) {
            const Word twice = p[j] << 1 | carry;
            carry = p[j] >> (kWordBits - 1);
            p[j] = twice;
            d[j] = twice - m[j] - borrow;
            borrow = twice < m[j] || twice - m[j] < borrow ? 1 : 0;
        }
        for (int j = 0; j < count && carry >= borrow; ++j) p[j] = d[j];
    }
    return power;
}

}  // namespace ecbench
