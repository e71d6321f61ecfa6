// Linear-time steps on integers of any length.
#pragma once

#include <algorithm>

#include "algos/engine/modulus.hpp"
#include "algos/montgomery/kernels.hpp"

namespace ecbench {

/// Up to 64 bits from `position` up. Those past the end are 0.
inline Word bits_at(WordSpan n, std::size_t position, int count) {
    const auto word = [&](std::size_t i) { return i < n.size() ? n[i] : 0; };
    const DoubleWord both =
        DoubleWord{word(position / kWordBits + 1)} << kWordBits | word(position / kWordBits);
    return static_cast<Word>(both >> position % kWordBits) & ~Word{0} >> (kWordBits - count);
}

/// out[0, n) = from, with leading zeros.
inline void copy_padded(Word* out, int n, WordSpan from) {
    std::fill(std::copy(from.begin(), from.end(), out), out + n, 0);
}

/// t += a. Returns the carry.
inline Word add_words(Word* t, const Word* a, int n) {
    Word carry = 0;
    for (int i = 0; i < n; ++i) {
        const bool first = __builtin_add_overflow(t[i], a[i], &t[i]);
        carry = Word{first} + __builtin_add_overflow(t[i], carry, &t[i]);
    }
    return carry;
}

/// out = a - b. Returns the borrow.
inline Word subtract_words(Word* out, const Word* a, const Word* b, int n) {
    Word borrow = 0;
    for (int i = 0; i < n; ++i) {
        Word difference = 0;
        const bool first = __builtin_sub_overflow(a[i], b[i], &difference);
        borrow = Word{first} + __builtin_sub_overflow(difference, borrow, &out[i]);
    }
    return borrow;
}

/// Subtracts m from t[0, n] until t is below it. Variable time.
inline void subtract_while_above(Word* t, const Word* m, int n) {
    const auto below = [&] {
        int i = n - 1;
        while (i > 0 && t[i] == m[i]) --i;
        return t[n] == 0 && t[i] < m[i];
    };
    while (!below()) t[n] -= subtract_words(t, t, m, n);
}

constexpr int whole_lines(int words) {
    return (words + kLineWords - 1) / kLineWords * kLineWords;
}

/// Words that start on a cache line.
class WordBuffer {
public:
    /// May lose the contents.
    void reserve(std::size_t words) {
        if (words > lines_.size() * kLineWords) lines_.resize((words + kLineWords - 1) / kLineWords);
    }
    Word* data() { return reinterpret_cast<Word*>(lines_.data()); }

private:
    struct alignas(kCacheLine) Line {
        std::array<Word, kLineWords> words;
    };

    std::vector<Line> lines_;
};

}  // namespace ecbench
