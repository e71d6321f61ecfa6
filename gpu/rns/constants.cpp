#include "gpu/rns/constants.hpp"

#include "algos/base/integer.hpp"
#include "algos/base/lists.hpp"

namespace ecbench {
namespace {

std::uint64_t residue_of(const mpz_class& value, std::uint64_t m) {
    return mpz_fdiv_ui(value.get_mpz_t(), m);
}

/// 0 if there is none.
std::uint64_t inverse_of(const mpz_class& value, std::uint64_t m) {
    mpz_class inverse = residue_of(value, m);
    return mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), mpz_class(m).get_mpz_t()) != 0
               ? inverse.get_ui()
               : 0;
}

void add_limbs(RnsWords& words, const mpz_class& value, int count) {
    words.resize(words.size() + count);
    mpz_export(&*(words.end() - count), nullptr, -1, sizeof words[0], 0, 0, value.get_mpz_t());
}

std::vector<mpz_class> digit_weights(const RnsBase& base, bool mixed_radix) {
    std::vector<mpz_class> weights;
    mpz_class below = 1;
    for (const std::uint32_t m : base.moduli) {
        weights.emplace_back(mixed_radix ? below : mpz_class(base.range / m));
        below *= m;
    }
    return weights;
}

}  // namespace

int binary_limbs(const RnsPlan& plan) {
    return (plan.channels() * plan.scheme.channel_bits + 31) / 32 + 1;
}

RnsConstants::RnsConstants(RnsPlan plan) : plan_(std::move(plan)) {
    const auto& [first, second] = plan_.bases;
    for (int i = 0; i < plan_.channels(); ++i) {
        Channel& c = channels_.emplace_back(Channel{first.moduli[i], second.moduli[i]});
        if (plan_.scheme.first != Extension::kMixedRadix)
            c.to_digit = inverse_of(first.range / c.first, c.first);
        (plan_.scaled ? c.scale : c.to_xi) = inverse_of(second.range / c.second, c.second);
    }
    const std::uint64_t radix = std::uint64_t{1} << plan_.scheme.channel_bits;
    channels_.resize(plan_.threads(), {radix, radix});
    for (Channel& c : channels_) c.over_range = inverse_of(first.range, c.second);
}

std::uint64_t RnsConstants::quotient_factor(const Channel& channel, const mpz_class& modulus) {
    const std::uint64_t m = channel.second;
    return residue_of(modulus, m) * channel.over_range % m * channel.scale % m;
}

RnsWords RnsConstants::channel_rows() const {
    const std::uint64_t radix = std::uint64_t{1} << plan_.scheme.channel_bits;
    const mpz_class& range = plan_.bases.second.range;
    RnsWords rows;
    for (const auto base : {&Channel::first, &Channel::second})
        add_row(rows, [&](const Channel& c) { return radix - c.*base; });
    for (const auto base : {&Channel::first, &Channel::second})
        add_row(rows, [&](const Channel& c) { return (radix - c.*base) * (radix - c.*base) % c.*base; });
    add_row(rows, [](const Channel& c) { return c.scale; });
    add_row(rows, [](const Channel& c) { return c.to_xi; });
    add_row(rows, [](const Channel& c) { return c.over_range * inverse_of(c.scale, c.second) % c.second; });
    add_row(rows, [&](const Channel& c) {
        return c.first == radix ? inverse_of(range, radix) : residue_of(-range, c.first);
    });
    return rows;
}

RnsWords RnsConstants::weight_rows(const mpz_class* only_modulus) const {
    RnsWords rows;
    for (const mpz_class& weight :
         digit_weights(plan_.bases.first, plan_.scheme.first == Extension::kMixedRadix)) {
        add_row(rows, [&](const Channel& c) {
            const std::uint64_t factor = only_modulus != nullptr ? quotient_factor(c, *only_modulus) : 1;
            return residue_of(weight, c.second) * factor % c.second;
        });
    }
    for (const mpz_class& weight :
         digit_weights(plan_.bases.second, plan_.scheme.second == Extension::kMixedRadix))
        add_row(rows, [&](const Channel& c) { return residue_of(weight, c.first); });
    return rows;
}

RnsWords RnsConstants::other_tables() const {
    RnsWords words;
    for (const mpz_class& weight : digit_weights(plan_.bases.second, false))
        add_limbs(words, weight, binary_limbs(plan_));
    append(words, divisor(plan_.bases.second.range));
    if (plan_.scheme.first != Extension::kMixedRadix && plan_.scheme.second != Extension::kMixedRadix)
        return words;
    for (const auto base : {&Channel::first, &Channel::second}) {
        for (int j = 0; j < plan_.channels(); ++j)
            add_row(words, [&](const Channel& c) { return inverse_of(channels_[j].*base, c.*base); });
    }
    return words;
}

RnsWords RnsConstants::modulus_rows(const mpz_class& modulus) const {
    RnsWords rows;
    const mpz_class opposite = -modulus;
    add_row(rows, [&](const Channel& c) { return inverse_of(opposite, c.first) * c.to_digit % c.first; });
    add_row(rows, [&](const Channel& c) { return quotient_factor(c, modulus); });
    append(rows, residue_rows(plan_.bases.first.range * plan_.bases.first.range % modulus));
    if (plan_.lifted)
        add_row(rows, [&](const Channel& c) { return residue_of(modulus, c.second) * c.scale % c.second; });
    return rows;
}

RnsWords RnsConstants::residue_rows(const mpz_class& value) const {
    RnsWords rows;
    add_row(rows, [&](const Channel& c) { return residue_of(value, c.first); });
    add_row(rows, [&](const Channel& c) { return residue_of(value, c.second) * c.scale % c.second; });
    return rows;
}

RnsWords RnsConstants::divisor(const mpz_class& value) const {
    // With 20 bits, the estimate of a quotient below 2^12 is right or one short.
    const int position = std::max(0, bit_length(value) - 20);
    RnsWords words{
        static_cast<std::uint32_t>(position),
        static_cast<std::uint32_t>(mpz_class(value >> position).get_ui() + (position > 0 ? 1 : 0))};
    add_limbs(words, value, binary_limbs(plan_));
    return words;
}

}  // namespace ecbench
