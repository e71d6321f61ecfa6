#include "algos/scalar/tau_adic.hpp"

#include <algorithm>
#include <stdexcept>

namespace ecbench {
namespace {

__extension__ using SignedDoubleWord = __int128;

/// x·u + y·v, modulo 2^(64·words).
Natural combination(int words, const Natural& x, std::int64_t u, const Natural& y, std::int64_t v) {
    Natural sum;
    SignedDoubleWord carry = 0;
    for (int i = 0; i < words; ++i) {
        carry = (carry >> kWordBits) + SignedDoubleWord{x.words[i]} * u + SignedDoubleWord{y.words[i]} * v;
        sum.words[i] = static_cast<Word>(carry);
    }
    return sum;
}

}  // namespace

TauRecoder::TauRecoder(const Curve& curve, int width)
    : frobenius_(*Endomorphism::frobenius(curve)),
      mu_(curve.kind_of_a() == A::kOne ? 1 : -1),
      width_(width),
      // A stride's digits add up to under 32 bits, and dividing starts with a product by under 28.
      words_(words_for(std::max(frobenius_.bits, 32) + 30)) {
    for (int i = 0; i < kWordBits; ++i) tau_ = mu_ * (tau_ * tau_ + 2);
    powers_[0] = {1, 0};
    for (int i = 0; i < kStride; ++i) {
        powers_[i + 1] = times(powers_[i], {0, 1});
        inverse_units_[i] = i == 0 ? 1 : 0 - inverse_units_[i - 1] * negative_inverse(tau_ / 2);
    }
    for (int i = 0; i < digit_sizes(width); ++i) alphas_.push_back(smallest_congruent_to(2 * i + 1));
    plan_table();
}

TauRecoder::Element TauRecoder::times(Element x, Element y) const {
    return {x.a * y.a - 2 * x.b * y.b, x.a * y.b + x.b * y.a + mu_ * x.b * y.b};
}

TauRecoder::Element TauRecoder::smallest_congruent_to(Word u) const {
    constexpr int kReach = 24;
    const auto norm = [&](Element x) { return x.a * x.a + mu_ * x.a * x.b + 2 * x.b * x.b; };
    Element best{static_cast<std::int64_t>(u), 0};
    for (int a = -kReach; a <= kReach; ++a) {
        for (int b = -kReach; b <= kReach; ++b) {
            if ((low_word(a, b) - u) % (Word{1} << width_) == 0 && norm({a, b}) < norm(best)) best = {a, b};
        }
    }
    return best;
}

void TauRecoder::plan_table() {
    std::vector<int> made{0};
    const auto try_step = [&](Step step) {
        const Element first = times(alphas_[step.first], powers_[step.times]);
        const Element second = times(alphas_[step.second], {step.subtract ? -1 : 1, 0});
        const Element sum{first.a + second.a, first.b + second.b};
        for (; step.index < std::ssize(alphas_); ++step.index) {
            Element& alpha = alphas_[step.index];
            if ((alpha != sum && alpha != times(sum, {-1, 0})) || std::ranges::count(made, step.index) != 0)
                continue;
            alpha = sum;
            made.push_back(step.index);
            steps_.push_back(step);
        }
    };
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t i = 0; i < made.size(); ++i) {
        for (int times = 1; times <= width_; ++times) {
            for (std::size_t j = 0; j <= i; ++j) {
                for (const bool subtract : {false, true}) {
                    try_step({0, made[j], times, made[i], subtract});
                    try_step({0, made[i], times, made[j], subtract});
                }
            }
        }
    }
    if (made.size() != alphas_.size()) throw std::logic_error("a τ-adic digit is no sum of two others");
}

/// By τ^kStride, which is 2^kStride over its conjugate.
void TauRecoder::divide(Remainder& rest) const {
    const auto [a, b] = powers_[kStride];
    rest = {combination(words_, rest[0], a + mu_ * b, rest[1], 2 * b),
            combination(words_, rest[0], -b, rest[1], a)};
    for (Natural& n : rest) {
        const auto top = static_cast<std::int64_t>(n.words[words_ - 1]);
        for (int i = 0; i + 1 < words_; ++i) n.words[i] = n.bits_from(i * kWordBits + kStride);
        n.words[words_ - 1] = top >> kStride;
    }
}

void TauRecoder::recode(Digits& digits, const Natural& k) const {
    const auto [first, second] = frobenius_.split(k, false);
    Remainder rest{combination(words_, first.size, first.negative != 0 ? -1 : 1, {}, 0),
                   combination(words_, second.size, second.negative != 0 ? -1 : 1, {}, 0)};
    const Word radix = Word{1} << width_;
    digits.clear();
    for (int base = 0; rest != Remainder{}; base += kStride) {
        Element taken;
        for (Word low = low_word(rest[0].words[0], rest[1].words[0]); low % (Word{1} << kStride) != 0;) {
            const int position = std::countr_zero(low);
            const Word u = (low >> position) * inverse_units_[position] & (radix - 1);
            const auto size = static_cast<int>(std::min(u, radix - u));
            const Element alpha = alphas_[size / 2];
            const int sign = (low_word(alpha.a, alpha.b) & (radix - 1)) == u ? 1 : -1;
            const Element term = times(alpha, powers_[position]);
            low -= sign * low_word(term.a, term.b);
            taken = {taken.a + sign * term.a, taken.b + sign * term.b};
            digits.push_back(
                {static_cast<std::int16_t>(base + position), static_cast<std::int16_t>(sign * size)});
        }
        rest = {combination(words_, rest[0], 1, Natural{{1}}, -taken.a),
                combination(words_, rest[1], 1, Natural{{1}}, -taken.b)};
        divide(rest);
    }
}

void TauAndAdd::multiply(Point& sum, std::span<const Digit> digits, const AffinePoint& point) {
    const Group& group = *group_;
    group.set_neutral(sum);
    if (digits.empty()) return;

    group.from_affine(table_[0], point);
    for (const TauRecoder::Step& step : steps_) {
        Point& entry = table_[step.index];
        group.endomorphism(entry, table_[step.first], step.times);
        group.add(entry, entry, table_[step.second], step.subtract);
    }
    group.make_table(table_);

    for (std::size_t i = digits.size(); i-- > 0;) {
        group.twice_add(sum, 0, table_[digits[i].index()], digits[i].negative());
        group.endomorphism(sum, sum, digits[i].position - (i > 0 ? digits[i - 1].position : 0));
    }
}

}  // namespace ecbench
