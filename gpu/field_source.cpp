#include "gpu/field_source.hpp"

#include "algos/base/integer.hpp"
#include "algos/base/lists.hpp"

namespace ecbench {
namespace {

using DigitList = std::vector<std::int64_t>;

int field_limbs(const Curve& curve, int limb_bits) {
    return std::max(2, (curve.field.bits() + limb_bits - 1) / limb_bits);
}

/// Digits of least size. The last takes whatever is left.
DigitList signed_digits(mpz_class value, int count, int bits) {
    const mpz_class radix = mpz_class(1) << bits;
    DigitList digits;
    for (; std::ssize(digits) + 1 < count; value = (value - digits.back()) / radix)
        digits.push_back(mpz_class(((value + radix / 2) & (radix - 1)) - radix / 2).get_si());
    digits.push_back(value.get_si());
    return digits;
}

/// 1 if p ends in the digit -1, -1 if it ends in 1, and otherwise 0.
int sparse_sign(const Curve& curve) {
    const auto low = static_cast<std::uint32_t>(curve.field.p.words[0]);
    return static_cast<int>(low == 0xffffffff) - static_cast<int>(low == 1);
}

DigitList sparse_digits(const Curve& curve) {
    return signed_digits(sparse_sign(curve) * to_integer(curve.field.p), field_limbs(curve, 32) + 1, 32);
}

/// For each limb of a product's upper half, the digits of its weight's residue of least size.
DigitList fold_digits(const Curve& curve, int limb_bits) {
    const mpz_class p = to_integer(curve.field.p);
    const int n = field_limbs(curve, limb_bits);
    DigitList folds;
    for (int k = 0; k < n; ++k) {
        append(folds,
               signed_digits(((mpz_class(1) << (n + k) * limb_bits) + p / 2) % p - p / 2, n, limb_bits));
    }
    return folds;
}

bool folds_are_short(const Curve& curve, int limb_bits) {
    // The first row must be far below 2^(limbs·limb_bits) for the last fold to end, a column must fit 63
    // bits, and what leaves the top one must fit an int.
    const mpz_class p = to_integer(curve.field.p);
    const int n = field_limbs(curve, limb_bits);
    if (bit_length((mpz_class(1) << curve.field.bits()) - p) > curve.field.bits() - 16) return false;
    const DigitList folds = fold_digits(curve, limb_bits);
    for (int i = 0; i < n; ++i) {
        std::int64_t sum = 0;
        for (int k = 0; k < n; ++k) sum += std::abs(folds[k * n + i]);
        if (sum >= std::int64_t{1} << (i == n - 1 ? 30 : 62 - limb_bits)) return false;
    }
    return true;
}

/// In the order of the enum in field.cl.
DigitList field_constants(const Curve& curve, const KernelPlan& plan, bool montgomery) {
    const mpz_class p = to_integer(curve.field.p);
    const mpz_class r = montgomery ? mpz_class(1) << plan.limbs * plan.limb_bits : mpz_class(1);
    const mpz_class b = to_integer(curve.b);
    DigitList all;
    for (const mpz_class& value :
         std::array<mpz_class, 8>{r, 1, p - to_integer(curve.a), 2 * b, 2, 4, 4 * b, 8 * b})
        append(all, plain_digits(value * r % p, plan.limbs, plan.limb_bits));
    return all;
}

}  // namespace

bool suits(Reduction reduction, const Curve& curve, int limb_bits) {
    if (reduction == Reduction::kSpecial) return folds_are_short(curve, limb_bits);
    if (reduction == Reduction::kMontgomery) return true;
    const DigitList digits = sparse_digits(curve);
    // A term takes a limb more if its digit is above 1, which the top one has no room for.
    return sparse_sign(curve) != 0 && std::abs(digits.back()) <= 1 &&
           std::ranges::all_of(digits, [](std::int64_t digit) {
               return std::popcount(static_cast<Word>(std::abs(digit))) <= 1 && std::abs(digit) < 1 << 24;
           });
}

Reduction fastest_reduction(const Curve& curve) {
    if (suits(Reduction::kSparse, curve)) return Reduction::kSparse;
    return suits(Reduction::kSpecial, curve) ? Reduction::kSpecial : Reduction::kMontgomery;
}

int scalar_words(const Curve& curve) {
    return (curve.order.bit_length() + 31) / 32;
}

KernelPlan plan_on_field(const Curve& curve, const FieldCode& code, KernelPlan plan) {
    const auto [reduction, limb_bits, division_steps, inlined] = code;
    const mpz_class p = to_integer(curve.field.p);
    const int n = field_limbs(curve, limb_bits);
    const bool montgomery = reduction != Reduction::kSpecial;
    plan.limbs = n;
    plan.limb_bits = limb_bits;
    plan.floor = (reduction == Reduction::kMontgomery ? 2 : 1) * n * n;
    plan.start(n);
    plan.define("INLINED", n * 32 <= kMaxInlinedBits ? static_cast<int>(inlined) : 0);
    plan.define("FIELD_BITS", curve.field.bits());
    plan.define("SCALAR_BITS", curve.order.bit_length());
    plan.define("SCALAR_WORDS", scalar_words(curve));
    plan.define("A_IS_MINUS_3", curve.kind_of_a() == A::kMinus3);
    plan.define("A_IS_ZERO", curve.kind_of_a() == A::kZero);
    plan.define("MONTGOMERY", montgomery);
    plan.define("SPARSE", reduction == Reduction::kSparse ? sparse_sign(curve) : 0);
    plan.table("u32", "PRIME", plain_digits(p, n, limb_bits));
    if (!division_steps) plan.table("u32", "P_MINUS_2", plain_digits(p - 2, curve.field.bits() / 32 + 2, 32));
    plan.table("u32", "CONSTANTS", field_constants(curve, plan, montgomery));
    if (reduction == Reduction::kSpecial) plan.table("int", "FOLDS", fold_digits(curve, limb_bits));
    if (reduction == Reduction::kSparse) {
        DigitList digits = sparse_digits(curve);
        plan.table("int", "DIGITS", digits);
        for (std::int64_t& digit : digits)
            digit = digit == 0 ? 0 : std::countr_zero(static_cast<Word>(digit));
        plan.table("int", "SHIFTS", digits);
    }
    plan.define("NEGATIVE_INVERSE", static_cast<std::uint32_t>(negative_inverse(curve.field.p.words[0])));
    plan.include("carry.cl");
    plan.include(limb_bits == 32 ? "full_limbs.cl" : "nailed_limbs.cl");
    plan.include("prime.cl");
    if (reduction == Reduction::kMontgomery) plan.include("montgomery_rows.cl");
    plan.include(montgomery ? "field_montgomery.cl" : "field_special.cl");
    plan.include("field.cl");
    plan.include(division_steps ? "division_steps.cl" : "fermat.cl");
    return plan;
}

}  // namespace ecbench
