#include "algos/base/random.hpp"
#include "algos/field/prime/safegcd.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

void expect_inverse(const mpz_class& a, const Natural& modulus) {
    mpz_class expected;
    if (mpz_invert(expected.get_mpz_t(), a.get_mpz_t(), to_integer(modulus).get_mpz_t()) == 0) expected = 0;
    ASSERT_EQ(to_integer(modular_inverse(to_natural(a), modulus)), expected) << a;
    ASSERT_EQ(to_integer(modular_inverse_variable_time(to_natural(a), modulus)), expected) << a;
}

TEST(Safegcd, AgreesWithGmpOnEveryPrimeAndOrder) {
    Random random(1, "inversion");
    for (const Curve& curve : sample_curves()) {
        const Natural& modulus = curve.field.is_binary() ? curve.order : curve.field.p;
        const mpz_class p = to_integer(modulus);
        for (int bit = 0; bit + 1 < modulus.bit_length(); ++bit) {
            const mpz_class power = mpz_class(1) << bit;
            for (const mpz_class& a : std::array<mpz_class, 4>{power, power - 1, p - power, p >> (bit + 1)})
                expect_inverse(a, modulus);
            expect_inverse(to_integer(random.nonzero_below(modulus)), modulus);
        }
    }
}

TEST(Safegcd, IsRightForEveryResidueOfASmallPrime) {
    for (int a = 0; a < 1021; ++a) expect_inverse(a, {{1021}});
}

}  // namespace
}  // namespace ecbench
