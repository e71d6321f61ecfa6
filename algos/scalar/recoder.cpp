#include "algos/scalar/recoder.hpp"

namespace ecbench {

Recoder::Recoder(const Natural& order, int width, int split, const Endomorphism* glv)
    : order_(order),
      width_(width),
      split_(split),
      glv_(glv),
      words_(words_for(order.bit_length() + 1)),
      order_inverse_(negative_inverse(order.words[0])),
      factor_(power_of_two(split + words_ * kWordBits, order)) {}

Natural Recoder::shifted(const Natural& k) const {
    // Montgomery's product. The running sum stays below 2r, which fits words_.
    Natural sum;
    for (int i = 0; i < words_; ++i) {
        DoubleWord row = DoubleWord{k.words[i]} * factor_.words[0] + sum.words[0];
        const Word quotient = static_cast<Word>(row) * order_inverse_;
        DoubleWord reduced = DoubleWord{quotient} * order_.words[0] + static_cast<Word>(row);
        for (int j = 1; j < words_; ++j) {
            row = DoubleWord{k.words[i]} * factor_.words[j] + sum.words[j] +
                  static_cast<Word>(row >> kWordBits);
            reduced = DoubleWord{quotient} * order_.words[j] + static_cast<Word>(row) +
                      static_cast<Word>(reduced >> kWordBits);
            sum.words[j - 1] = static_cast<Word>(reduced);
        }
        sum.words[words_ - 1] = static_cast<Word>(row >> kWordBits) + static_cast<Word>(reduced >> kWordBits);
    }
    Natural smaller = sum;
    return smaller.subtract(order_) ? sum : smaller;
}

void Recoder::doubling_digits(Digits& digits, const Natural& k) const {
    if (glv_ != nullptr) return digits.assign(glv_->split(k, false), width_);
    if (split_ == 0) return digits.assign(k, width_);
    const Natural whole = shifted(k);
    Natural high;
    for (int i = 0; i < words_; ++i) high.words[i] = whole.bits_from(split_ + i * kWordBits);
    if (borrows(whole)) high.add(Natural{{1}});
    digits.assign(high, width_);
}

void Recoder::halving_digits(Digits& digits, const Natural& k) const {
    const Natural whole = shifted(k);
    const bool negative = borrows(whole);
    Natural low = negative ? Natural{} : whole;
    if (negative) low.subtract(whole);
    for (int i = split_ / kWordBits; i < Natural::kWords; ++i) {
        low.words[i] &= i == split_ / kWordBits ? (Word{1} << (split_ % kWordBits)) - 1 : 0;
    }
    digits.assign(low, width_);
    digits.mirror(split_ - 1, negative);
}

}  // namespace ecbench
