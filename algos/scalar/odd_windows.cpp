#include "algos/scalar/odd_windows.hpp"

#include <algorithm>

#include "algos/base/masks.hpp"

namespace ecbench {

OddWindows::OddWindows(const Natural& order, int width, const Endomorphism* glv)
    : window(width), glv_(glv), order_(order), exceptional_(order), opposite_(order) {
    // The last digit of r + 2d is d if r + d = 2^w modulo 2^(w + 1).
    const Word radix = Word{1} << window;
    const Word low = order.words[0] % (2 * radix);
    const Natural step{{2 * (low > radix ? low - radix : radix - low)}};
    (low > radix ? exceptional_ : opposite_).subtract(step);
    (low > radix ? opposite_ : exceptional_).add(step);
    const int bits = splits() ? glv->bits : std::max(order.bit_length(), opposite_.bit_length());
    digits = (bits + window - 1) / window;
}

bool OddWindows::fit(const Natural& order, int width, const Endomorphism* glv) {
    const bool room_above = !Natural{order}.add(Natural{{Word{4} << width}});
    return order.bit_length() > 2 * width + (glv != nullptr ? 6 : 0) && room_above &&
           OddWindows(order, width, glv).terms() * width <= Natural::kBits;
}

void OddWindows::discard_if_zero(AffinePoint& result, const Natural& k) {
    const Word neutral = zero_mask(k);
    take_if(neutral, result.x, {});
    take_if(neutral, result.y, {});
    result.infinity = (neutral & 1) != 0;
}

void OddWindows::put_digits(Natural& digits_of_k, int start, const Natural& odd, Word negative) const {
    // The digits are those of (k + 2^nw - 1)/2, and their complement gives -k.
    const int length = digits * window;
    for (int i = 0; i < length; i += kWordBits) {
        const Word used = length - i < kWordBits ? (Word{1} << (length - i)) - 1 : ~Word{0};
        digits_of_k.set_bits(start + i, (odd.bits_from(i + 1) ^ negative) & used);
    }
    digits_of_k.flip(start + length - 1);
}

void OddWindows::recode(Natural& digits_of_k, const Natural& k) const {
    Natural odd = k;
    odd.words[0] |= zero_mask(k) & 1;
    digits_of_k = {};
    if (splits()) {
        const auto [first, second] = glv_->split(odd, true);
        put_digits(digits_of_k, 0, first.size, first.negative);
        put_digits(digits_of_k, digits * window, second.size, second.negative);
        return;
    }
    Natural other = order_;
    other.subtract(odd);
    Word negative = ~mask_of(odd.bit(0));
    take_if(negative, odd, other);

    other = exceptional_;
    other.subtract(odd);
    const Word replaced = zero_mask(other);
    take_if(replaced, odd, opposite_);
    put_digits(digits_of_k, 0, odd, negative ^ replaced);
}

}  // namespace ecbench
