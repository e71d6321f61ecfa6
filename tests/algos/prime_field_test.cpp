// Drives each representation with raw limbs, up to the top of its bounds, against GMP. Built with ADX and
// without.
#include "algos/base/random.hpp"
#include "algos/field/prime/words.hpp"
#include "algos/isa/processor.hpp"
#include "tests/algos/primes.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

template <class R>
class PrimeField : public testing::Test {
protected:
    using Limbs = typename R::Limbs;
    static constexpr bool kSaturated = requires { R::kP; };

    void SetUp() override {
        if (kAssembly && !first_missing(std::array<std::string_view, 2>{"adx", "bmi2"}).empty())
            GTEST_SKIP() << "needs ADX";
    }

    static mpz_class p() { return to_integer(R::kPrime); }
    static int radix() {
        return kSaturated ? kWordBits : (R::kPrime.bit_length() + R::kLimbs - 1) / R::kLimbs;
    }

    /// The residue that the limbs stand for.
    static mpz_class value(const Limbs& limbs) {
        mpz_class sum = 0;
        for (int i = R::kLimbs - 1; i >= 0; --i) sum = (sum << radix()) + limbs[i];
        static const mpz_class factor = [] {
            mpz_class r = mpz_class(1) << (R::kMontgomery ? R::kLimbs * kWordBits : 0);
            mpz_invert(r.get_mpz_t(), r.get_mpz_t(), p().get_mpz_t());
            return r;
        }();
        return sum * factor % p();
    }

    /// Limbs that are all ones, all zeros or at their bound, in every mix, and values next to multiples of p.
    static std::vector<Limbs> operands(int magnitude) {
        std::vector<Limbs> all;
        const auto add = [&](const Limbs& limbs) {
            if (R::within(limbs, magnitude)) all.push_back(limbs);
        };
        for (const int multiple : {0, 1, 2, 2 * magnitude}) {
            for (const int offset : {-39, -19, -2, -1, 0, 1, 2, 19, 37}) {
                const mpz_class n = p() * multiple + offset;
                if (n >= 0 && n < mpz_class(1) << (R::kLimbs * radix())) add(R::unpack(to_natural(n)));
            }
        }
        const Word top = kSaturated ? ~Word{0} : magnitude * (Word{1025} << (radix() - 10));
        const std::array<Word, 8> words{0, 1, top, top, top - 1, top >> 1, top >> 32, top >> 32 << 32};
        Limbs limbs;
        std::fill(limbs.begin(), limbs.end(), top);
        add(limbs);
        for (Random random(magnitude, "limbs"); all.size() < 200; add(limbs)) {
            const bool ordinary = random.next() % 8 == 0;
            for (Word& limb : limbs)
                limb = ordinary ? random.next() % top : words.at(random.next() % words.size());
            if (kSaturated && !R::within(limbs, magnitude)) limbs.back() >>= random.next() % kWordBits;
        }
        return all;
    }

    static void expect_equal(const auto& result, const mpz_class& expected) {
        Natural stored;
        store(stored, result);
        ASSERT_EQ(to_integer(stored), (expected % p() + p()) % p());
        ASSERT_EQ(is_zero(result), expected % p() == 0);
    }
};

template <const Natural& Prime>
using Chosen = decltype(representation_of<Prime>());

static_assert(std::is_same_v<Chosen<kPrime256k1>, PseudoMersenne<kPrime256k1>>);
static_assert(std::is_same_v<Chosen<kPrime414>, PseudoMersenne<kPrime414>>);
static_assert(std::is_same_v<Chosen<kPrimeSm2>, MontgomeryFriendly<kPrimeSm2>>);
static_assert(std::is_same_v<Chosen<kDense64>, DenseField<kDense64>>);

template <class... R>
using LazyFieldsAnd =
    testing::Types<Field192<>, Field224<>, Field384<>, Field448<>, Chosen<kPrime256>, Chosen<kPrimeSm2>,
                   Chosen<kPrime127>, Chosen<kPrime480>, Chosen<kPrime256k1>, Chosen<kPrime251>,
                   Chosen<kPrime414>, Chosen<kDense5>, Chosen<kDense64>, Chosen<kDense120>,
                   Chosen<kPrimeBn254>, Chosen<kDense259>, Chosen<kPrimeBls381>, Chosen<kDense576>, R...>;
using Fields = LazyFieldsAnd<Field521x58, Field521x64<>, Field25519x51, Field25519x64<>>;
TYPED_TEST_SUITE(PrimeField, Fields, );

template <class R>
using LazyField = PrimeField<R>;
TYPED_TEST_SUITE(LazyField, LazyFieldsAnd<>, );

template <class R>
using FieldWithSmallProducts = PrimeField<R>;
using FieldsWithSmallProducts = testing::Types<Field25519x51, Field25519x64<>, Field521x58, Field448<>,
                                               Chosen<kPrime256k1>, Chosen<kPrime414>>;
TYPED_TEST_SUITE(FieldWithSmallProducts, FieldsWithSmallProducts, );

TYPED_TEST(PrimeField, ProductsAtTheLargestMagnitude) {
    using Large = Residue<TypeParam, TypeParam::kMaxMagnitude>;
    const auto operands = this->operands(TypeParam::kMaxMagnitude);
    for (const auto& a : operands) {
        this->expect_equal(square(Large(a)), this->value(a) * this->value(a));
        this->expect_equal(Residue<TypeParam>(Large(a)), this->value(a));
        for (const auto& b : operands)
            this->expect_equal(Large(a) * Large(b), this->value(a) * this->value(b));
    }
}

TYPED_TEST(LazyField, DifferencesOfUnreducedProducts) {
    static_assert(TypeParam::kLazy);
    const auto operands = this->operands(TypeParam::kMaxMagnitude);
    const auto product = [](const auto& a, const auto& b) {
        return ResidueProduct<TypeParam>{multiply_integers<TypeParam::kLimbs>(a.data(), b.data())};
    };
    for (const auto& a : operands) {
        for (const auto& b : operands) {
            const mpz_class difference = this->value(a) - this->value(b);
            this->expect_equal(product(a, a) - product(a, b), this->value(a) * difference);
            this->expect_equal(product(a, a) - product(b, b), (this->value(a) + this->value(b)) * difference);
        }
    }
}

/// A group knows its neutral element by those.
TYPED_TEST(PrimeField, AProductWithZeroHasLimbsOfZero) {
    using F = Residue<TypeParam>;
    for (const auto& a : this->operands(1)) ASSERT_TRUE(limbs_are_zero(F(a) * F{}));
}

TYPED_TEST(PrimeField, SumsAndDifferencesUpToTheLargestMagnitude) {
    constexpr int kMagnitude = std::max(1, (std::min(TypeParam::kMaxMagnitude, 101) - 1) / 2);
    using Operand = Residue<TypeParam, kMagnitude>;
    const auto operands = this->operands(kMagnitude);
    for (const auto& a : operands) {
        this->expect_equal(half(Operand(a)), this->value(a) * ((this->p() + 1) / 2));
        for (const auto& b : operands) {
            this->expect_equal(Operand(a) + Operand(b), this->value(a) + this->value(b));
            this->expect_equal(Operand(a) - Operand(b), this->value(a) - this->value(b));
        }
    }
}

TYPED_TEST(FieldWithSmallProducts, SmallMultiplesAndSumsOfEveryMagnitude) {
    constexpr int kLarge = std::min(2, TypeParam::kMaxMagnitude);
    using Small = Residue<TypeParam>;
    using Large = Residue<TypeParam, kLarge>;
    const auto small = this->operands(1);
    for (const auto& a : this->operands(kLarge)) {
        for (const auto& b : small) {
            const mpz_class x = this->value(a);
            const mpz_class y = this->value(b);
            this->expect_equal(Large(a).template times_small_plus<131071>(Small(b)), 131071 * x + y);
            this->expect_equal(Large(a) + Large(a) + Small(b), 2 * x + y);
            this->expect_equal(Large(a) - Small(b), x - y);
            this->expect_equal(Small(b) - Large(a), y - x);
        }
    }
}

TYPED_TEST(PrimeField, InversesAndConversions) {
    using F = Residue<TypeParam>;
    this->expect_equal(F::one(), 1);
    for (const auto& a : this->operands(1)) {
        this->expect_equal(F::from(to_natural(this->value(a))), this->value(a));
        this->expect_equal(half(F(a)) + half(F(a)), this->value(a));
        this->expect_equal(invert(F(a)) * F(a), this->value(a) == 0 ? 0 : 1);
    }
}

}  // namespace
}  // namespace ecbench
