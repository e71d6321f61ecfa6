#include <set>

#include "cli/verify/checker.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

TEST(Variants, BothEndsOfAWideRangeAreTriedOnACurve) {
    constexpr Option kWide{.name = "wide", .help = "", .min = -5, .max = 100'000, .fallback = 7};
    const Algorithm algorithm{.name = "a",
                              .summary = "",
                              .factories = for_scalar_mul(nullptr),
                              .options = {&kWide},
                              .accepts = every_model()};
    std::set<int> tried;
    for (const Case& variant : variants_of(Case::of(algorithm, {.curve = &test_curve("B-163")}), {}))
        tried.insert(variant.settings.get(kWide));
    EXPECT_EQ(std::pair(*tried.begin(), *tried.rbegin()), std::pair(-5, 100'000));
}

}  // namespace

}  // namespace ecbench
