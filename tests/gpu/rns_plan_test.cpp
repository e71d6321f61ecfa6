#include "gpu/rns/plan.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

RnsPlan antaos_plan(std::string_view curve, int type, Extension second) {
    return plan_rns({16, Extension::kBajard, second},
                    ladder_demand(to_integer(test_curve(curve).field.p), type, true));
}

TEST(RnsPlan, HasAntaosChannelsAndKawamurasQ) {
    const std::array curves{"P-192", "P-224", "P-256", "P-384", "P-521"};
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const RnsPlan plan = antaos_plan(curves.at(i), 2, Extension::kShenoy);
        EXPECT_EQ(plan.channels(), (std::array{13, 15, 17, 25, 34}.at(i)));
        EXPECT_EQ(plan.product_folds == 2, i <= 2) << curves.at(i);
        EXPECT_EQ(antaos_plan(curves.at(i), 1, Extension::kShenoy).channels(),
                  (std::array{62, 72, 82, 123, 166}.at(i)));
    }
    const RnsPlan kawamura = antaos_plan("P-224", 2, Extension::kKawamura);
    EXPECT_EQ(std::pair(kawamura.channels(), kawamura.estimate_bits), std::pair(15, 5));
    EXPECT_GT(antaos_plan("P-521", 2, Extension::kKawamura).estimate_bits, 5);
}

TEST(RnsPlan, HasSzerwinskisTable6) {
    using enum Extension;
    const auto capacity = [](Extension first, Extension second, int threads) {
        const int channels = threads - (second == kShenoy ? 1 : 0);
        const RnsPlan plan = plan_rns({32, first, second}, product_demand(32 * channels - 16, 1));
        EXPECT_EQ(plan.threads(), threads);
        EXPECT_EQ(plan_rns({32, first, second}, product_demand(plan.capacity_bits + 1, 1)).threads(),
                  threads + 1);
        return plan.capacity_bits;
    };
    EXPECT_EQ(capacity(kBajard, kShenoy, 32), 981);
    EXPECT_EQ(capacity(kBajard, kShenoy, 64), 2003);
    for (const Extension second : {kMixedRadix, kKawamura}) {
        EXPECT_EQ(capacity(kBajard, second, 32), 1013);
        EXPECT_EQ(capacity(kBajard, second, 64), 2035);
    }
    // The paper has a bit more in these rows, which holds for some moduli of that length only.
    EXPECT_EQ(capacity(kMixedRadix, kShenoy, 32), 990 - 1);
    EXPECT_EQ(capacity(kMixedRadix, kShenoy, 64), 2014 - 1);
    EXPECT_EQ(capacity(kMixedRadix, kMixedRadix, 32), 1022 - 1);
    EXPECT_EQ(capacity(kMixedRadix, kMixedRadix, 64), 2046 - 1);
}

TEST(RnsPlan, AvoidsTheFactorsOfTheModulus) {
    const mpz_class usual = plan_rns({}, product_demand(256, 1)).bases.first.range;
    const RnsBases bases = plan_rns({}, product_demand(256, usual)).bases;
    mpz_class product = usual;
    for (const std::uint32_t m : bases.first.moduli) {
        EXPECT_EQ(gcd(product * bases.second.range, mpz_class(m)), 1);
        product *= m;
    }
}

TEST(RnsPlan, NamesTheInequalityThatFails) {
    try {
        plan_rns({16, Extension::kBajard, Extension::kKawamura}, product_demand(2048, 1));
        FAIL();
    } catch (const Inapplicable& reason) {
        EXPECT_NE(std::string(reason.what()).find("n·(ε + δ) < 1"), std::string::npos);
    }
    EXPECT_GT(plan_rns({16, Extension::kBajard, Extension::kReciprocal}, product_demand(4096, 1)).channels(),
              256);
    EXPECT_THROW(pick_bases(8, 20, 1, false), Inapplicable);
}

}  // namespace
}  // namespace ecbench
