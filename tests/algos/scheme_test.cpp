// The arithmetic around the standards' operations, against GMP.
#include <gtest/gtest.h>

#include "algos/base/integer.hpp"
#include "algos/base/random.hpp"
#include "algos/model/curve.hpp"
#include "algos/scalar/half_scalars.hpp"
#include "algos/schemes/roots.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

TEST(Modulo, EachLengthAtItsExtremes) {
    Random random(1, "modulo");
    for (int bits = 64; bits <= Natural::kBits; bits += 64) {
        const mpz_class top = mpz_class(1) << bits;
        for (mpz_class p : {mpz_class(top - 5000), mpz_class(top >> 60)}) {
            mpz_nextprime(p.get_mpz_t(), p.get_mpz_t());
            Modulo field(to_natural(p));
            const std::vector<mpz_class> values{
                1, 2, p - 1, p - 2, p / 2, to_integer(random.nonzero_below(field.prime()))};
            std::vector<Natural> inverses;
            for (const mpz_class& a : values) {
                const Natural x = inverses.emplace_back(field.enter(to_natural(a)));
                for (const mpz_class& b : values) {
                    ASSERT_EQ(to_integer(field.times(x, to_natural(b))), a * b % p);
                    ASSERT_EQ(to_integer(field.add(to_natural(a), to_natural(b))), (a + b) % p);
                    ASSERT_EQ(to_integer(field.subtract(to_natural(a), to_natural(b))), (p + a - b) % p);
                }
            }
            field.invert_all(inverses, Modulo::Values::kSecret);
            for (std::size_t i = 0; i < values.size(); ++i)
                ASSERT_EQ(field.times(inverses[i], to_natural(values[i])), Natural{{1}});
            ASSERT_EQ(to_integer(field.reduce(Bytes(114, 0xff))), ((mpz_class(1) << 8 * 114) - 1) % p);
        }
    }
}

TEST(InverseRoots, JustTheSquaresHaveOne) {
    for (const char* name : {"P-224", "secp256k1", "Ed25519"}) {
        const Curve& curve = test_curve(name);
        const Modulo field(curve.field.p);
        InverseRoots roots(curve, true);
        for (const std::size_t count : {1, 3, 41}) {
            std::vector<Natural> residues;
            for (Word a = 0; a < count; ++a) residues.push_back(field.enter(Natural{{a}}));
            roots.take(residues);
            for (Word a = 0; a < count; ++a) {
                const bool is_square = mpz_ui_kronecker(a, to_integer(curve.field.p).get_mpz_t()) == 1;
                ASSERT_EQ(field.times(field.square(residues[a]), Natural{{a}}),
                          Natural{{is_square ? 1U : 0U}})
                    << name << " " << a;
            }
        }
    }
}

TEST(ShortFraction, ItEqualsTheScalarAndIsHalfAsLong) {
    Random random(1, "fractions");
    for (const char* name : {"Ed25519", "Ed448"}) {
        const Natural& order = test_curve(name).order;
        const mpz_class n = to_integer(order);
        std::vector<mpz_class> scalars{0, 1, n - 1, n / 2, n / 3, sqrt(n), 4 * sqrt(n), n >> 70};
        const std::size_t edges = scalars.size();
        while (scalars.size() < 3000) scalars.push_back(to_integer(random.nonzero_below(order)));
        for (std::size_t i = 0; i < scalars.size(); ++i) {
            const auto [u, v, negative] = short_fraction(to_natural(scalars[i]), order);
            ASSERT_NE(to_integer(v) % n, 0);
            ASSERT_EQ((scalars[i] * to_integer(v) + (negative ? 1 : -1) * to_integer(u)) % n, 0) << i;
            ASSERT_TRUE(i < edges || std::max(u.bit_length(), v.bit_length()) <= order.bit_length() / 2 + 1)
                << i;
        }
    }
}

}  // namespace
}  // namespace ecbench
