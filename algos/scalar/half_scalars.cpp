// Euclid's algorithm on the order and k, stopped halfway. Each remainder r is ±tk modulo the order, and the
// signs alternate. Lehmer's method takes runs of steps on the top words, and applies each run as one matrix.
#include "algos/scalar/half_scalars.hpp"

#include <algorithm>
#include <utility>

namespace ecbench {
namespace {

/// xa ± yb, which is not negative.
Natural combination(const Natural& a, Word x, const Natural& b, Word y, bool subtract, int words) {
    __extension__ using SignedSum = __int128;
    Natural out;
    SignedSum sum = 0;
    for (int i = 0; i < words; ++i) {
        const auto second = static_cast<SignedSum>(DoubleWord{b.words[i]} * y);
        sum = (sum >> kWordBits) + static_cast<SignedSum>(DoubleWord{a.words[i]} * x) +
              (subtract ? -second : second);
        out.words[i] = static_cast<Word>(sum);
    }
    return out;
}

}  // namespace

Fraction short_fraction(const Natural& k, const Natural& order) {
    const int half = (order.bit_length() + 1) / 2;
    const int words = words_for(order.bit_length());
    std::array<Natural, 2> r{order, k};
    std::array<Natural, 2> t{Natural{}, Natural{{1}}};
    bool negative = false;
    while (r[1].bit_length() > half) {
        const int shift = std::max(0, r[0].bit_length() - 62);
        Word a = r[0].bits_from(shift);
        Word b = r[1].bits_from(shift);
        // After an even number of steps, a = x0·r0 - y0·r1 and b = y1·r1 - x1·r0. After an odd one they are
        // the opposites.
        std::array<Word, 2> x{1, 0};
        std::array<Word, 2> y{0, 1};
        int steps = 0;
        for (; b != 0 && shift + static_cast<int>(std::bit_width(b)) > half; ++steps) {
            const Word quotient = a / b;
            const Word rest = a % b;
            const Word next_y = y[0] + quotient * y[1];
            // By Jebelean's condition, the bits that were dropped cannot change this quotient.
            if (shift > 0 && (rest < next_y || b - rest < next_y + y[1])) break;
            a = std::exchange(b, rest);
            x = {x[1], x[0] + quotient * x[1]};
            y = {y[1], next_y};
        }
        if (steps == 0) break;
        const auto remainder = [&](int row) {
            return (steps + row) % 2 == 0 ? combination(r[0], x.at(row), r[1], y.at(row), true, words)
                                          : combination(r[1], y.at(row), r[0], x.at(row), true, words);
        };
        r = {remainder(0), remainder(1)};
        t = {combination(t[0], x[0], t[1], y[0], false, words),
             combination(t[0], x[1], t[1], y[1], false, words)};
        negative = negative != (steps % 2 != 0);
    }
    return {r[1], t[1], negative};
}

}  // namespace ecbench
