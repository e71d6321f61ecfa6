#include "gpu/rns/plan.hpp"

#include "algos/base/errors.hpp"
#include "algos/base/integer.hpp"

namespace ecbench {
namespace {

mpz_class two_to_the(int exponent) {
    return mpz_class(1) << exponent;
}

int folds_from(mpz_class largest, int w, const mpz_class& c) {
    int folds = 0;
    for (; largest >= 2 * (two_to_the(w) - c); ++folds) largest = (largest >> w) * c + two_to_the(w) - 1;
    return folds;
}

void count_folds(RnsPlan& plan) {
    const int w = plan.scheme.channel_bits;
    const mpz_class radix = two_to_the(w);
    const mpz_class c = radix - plan.bases.first.moduli.back();
    plan.product_folds = folds_from(radix * radix - 1, w, c);
    // A sum has at most n + 3 terms. Its first fold also takes in what passed 2^2w, times 2^2w mod m.
    const mpz_class passed = (plan.channels() + 3) * std::min(mpz_class(c * c), radix);
    plan.sum_folds = 1 + folds_from((radix - 1) * (c + 1) + passed, w, c);
}

/// How far an estimate of Σ ξj/mj with that many bits can fall short.
mpq_class shortfall(const RnsPlan& plan, int bits) {
    const int w = plan.scheme.channel_bits;
    const std::vector<std::uint32_t>& moduli = plan.bases.second.moduli;
    if (plan.scheme.second == Extension::kReciprocal)
        return mpq_class(plan.channels()) * moduli.front() / two_to_the(bits);
    const mpq_class epsilon = 1 - mpq_class(moduli.back()) / two_to_the(w);
    const mpq_class delta = mpq_class(two_to_the(w - bits) - 1) / moduli.back();
    return plan.channels() * (epsilon + delta);
}

/// The estimate gives α if its shortfall is at most the offset β, and u ≤ (1 - β)·M'.
bool estimate_covers(const RnsPlan& plan, const mpz_class& u) {
    const mpz_class one = two_to_the(plan.estimate_bits);
    return u * one <= (one - plan.offset) * plan.bases.second.range;
}

bool ranges_hold(const RnsPlan& plan, const RnsDemand& demand, const mpz_class& modulus) {
    const mpz_class u = plan.multiple * modulus;
    return demand.largest_sum(u, modulus) <= plan.bases.first.range * modulus && estimate_covers(plan, u);
}

/// False if it takes another channel.
bool choose_estimate(RnsPlan& plan, const mpz_class& u) {
    const int w = plan.scheme.channel_bits;
    const bool kawamura = plan.scheme.second == Extension::kKawamura;
    if (!kawamura && plan.scheme.second != Extension::kReciprocal) return true;
    // Kawamura's sum, below (n + 1)·2^q, has one word; Martins's has two.
    const int most = kawamura ? std::min(w, 31 - bit_length(plan.channels())) : w + 16;
    for (plan.estimate_bits = 1; plan.estimate_bits <= most; ++plan.estimate_bits) {
        const mpq_class least = shortfall(plan, plan.estimate_bits) * two_to_the(plan.estimate_bits);
        plan.offset = mpz_class((least.get_num() + least.get_den() - 1) / least.get_den()).get_ui();
        if (estimate_covers(plan, u)) return true;
    }
    if (shortfall(plan, most) < 1) return false;
    throw Inapplicable(
        "{}, but with n = {} channels of {} bits and {} = {} the left side is {:.3g} times the right; take "
        "another extension or wider channels",
        kawamura ? "Kawamura's extension needs n·(ε + δ) < 1" : "Martins's extension needs n·m < 2^g",
        plan.channels(), w, kawamura ? "q" : "g", most, shortfall(plan, most).get_d());
}

}  // namespace

RnsDemand product_demand(int bits, const mpz_class& coprime_to) {
    return {
        .largest_modulus = two_to_the(bits) - 1,
        .coprime_to = coprime_to,
        .first_of_primes = true,
        .largest_sum = [](const mpz_class& u, const mpz_class& /*modulus*/) -> mpz_class { return u * u; }};
}

RnsDemand ladder_demand(const mpz_class& p, int type, bool a_is_minus_3) {
    // The largest sum is the doubling's X = (X² - a·Z²)² - 4b·Z²·2XZ. In type 2 its four factors have been
    // reduced, and so has a·Z² unless a = -3. In type 1 nothing has, and X is multiplied by M mod N.
    const auto largest_sum = [=](const mpz_class& u, const mpz_class& modulus) -> mpz_class {
        if (type == 2) return 16 * u * u;
        const mpz_class factor = a_is_minus_3 ? mpz_class(4) : modulus;
        return (factor * factor + 2 * modulus) * u * u * u * u * modulus;
    };
    return {.largest_modulus = p,
            .coprime_to = p,
            .largest_sum = largest_sum,
            .signed_sums = true,
            .quadratic = type == 2};
}

RnsPlan plan_rns(const RnsScheme& scheme, const RnsDemand& demand) {
    const mpz_class& modulus = demand.largest_modulus;
    const int least_bits = bit_length(demand.largest_sum(modulus, modulus) / modulus);
    for (int n = std::max(1, least_bits / scheme.channel_bits);; ++n) {
        RnsPlan plan{
            .scheme = scheme,
            .bases = pick_bases(scheme.channel_bits, n, demand.coprime_to, demand.first_of_primes),
            // From T/M, from Q·N/M, and from the lift.
            .multiple = 1 + (scheme.first == Extension::kBajard ? n : 1) + (demand.signed_sums ? 1 : 0),
            .lifted = demand.signed_sums,
            .scaled = demand.quadratic && scheme.second != Extension::kMixedRadix};
        if (!ranges_hold(plan, demand, modulus) || !choose_estimate(plan, plan.multiple * modulus)) continue;
        count_folds(plan);
        plan.capacity_bits = bit_length(modulus) - 1;
        while (ranges_hold(plan, demand, two_to_the(plan.capacity_bits + 1) - 1)) ++plan.capacity_bits;
        return plan;
    }
}

}  // namespace ecbench
