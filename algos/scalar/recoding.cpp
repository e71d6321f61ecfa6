#include "algos/scalar/recoding.hpp"

#include <algorithm>

#include "algos/base/errors.hpp"

namespace ecbench {

int digit_width(const Settings& settings) {
    const auto recoding = settings.get<Recoding>(kRecoding);
    if (recoding == Recoding::kWnaf) return settings.get(kWindow);
    return recoding == Recoding::kNaf ? 2 : 1;
}

void resolve_table_window(const Curve& curve, Settings& settings, int best) {
    const int bits = curve.order.bit_length();
    settings.choose(kWindow, std::min(bits, best));
    if (settings.has(kWindow) &&
        (settings.takes(kRecoding) ? digit_width(settings) : settings.get(kWindow)) > bits)
        throw Inapplicable("the window is longer than the order of {}", curve.name);
}

void Digits::assign(const Natural& k, int width) {
    // Each pass takes the digits that start in the next kStride bits. They fit one register with the bits
    // that the widest digit reaches beyond them, and with the carry that a negative digit sends up.
    constexpr int kStride = 48;
    constexpr std::int64_t kStrideMask = (std::int64_t{1} << kStride) - 1;
    constexpr Word kLoadMask = (Word{1} << (kStride + kMaxWidth)) - 1;
    const std::int64_t mask = (std::int64_t{1} << width) - 1;
    const std::int64_t sign = width == 1 ? 0 : std::int64_t{1} << (width - 1);
    const int length = k.bit_length();
    Digit* next = digits_.data();
    std::int64_t carry = 0;
    for (int base = 0; base <= length; base += kStride) {
        const auto loaded = static_cast<std::int64_t>(k.bits_from(base) & kLoadMask);
        std::int64_t rest = loaded + carry;
        while ((rest & kStrideMask) != 0) {
            const int zeros = std::countr_zero(static_cast<Word>(rest));
            const std::int64_t value = (((rest >> zeros) & mask) ^ sign) - sign;
            *next++ = {static_cast<std::int16_t>(base + zeros), static_cast<std::int16_t>(value)};
            rest -= value << zeros;
        }
        carry = (rest >> kStride) - (loaded >> kStride);
    }
    size_ = static_cast<int>(next - digits_.data());
}

void Digits::assign(const Endomorphism::Half& half, int width) {
    assign(half.size, width);
    for (int i = 0; i < size_ && half.negative != 0; ++i)
        digits_[i].value = static_cast<std::int16_t>(-digits_[i].value);
}

void Digits::assign(const Endomorphism::Halves& halves, int width) {
    Digits first;
    Digits second;
    first.assign(halves[0], width);
    second.assign(halves[1], width);
    for (int i = 0; i < second.size_; ++i) second.digits_[i].image = true;
    std::ranges::merge(first, second, digits_.begin(), {}, &Digit::position, &Digit::position);
    size_ = first.size_ + second.size_;
}

void Digits::mirror(int top, bool negate) {
    std::reverse(digits_.begin(), digits_.begin() + size_);
    for (int i = 0; i < size_; ++i) {
        Digit& digit = digits_[i];
        digit.position = static_cast<std::int16_t>(top - digit.position);
        digit.value = static_cast<std::int16_t>(negate ? -digit.value : digit.value);
    }
}

}  // namespace ecbench
