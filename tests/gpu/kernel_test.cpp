// The kernels' own text on this machine's device, with operands and curves that the commands cannot give it.
#include "gpu/field_source.hpp"
#include "tests/gpu/kernels.hpp"

namespace ecbench {
namespace {

class FieldKernels : public Kernels {
protected:
    void expect_field_is_right(const Curve& curve, Reduction reduction, int limb_bits = 32);
};

/// Bos's operands for the second carries, their like for every prime, and whatever makes a sum or a product
/// land on them.
std::vector<mpz_class> extreme_pairs(const mpz_class& p, const mpz_class& bound) {
    const mpz_class gap = (mpz_class(1) << bit_length(p)) - p;
    std::vector<mpz_class> values{0,    1,       2,       p - 1,     p - 2,       p / 2,           p / 2 + 1,
                                  gap,  gap - 1, gap + 1, bound - 1, bound - gap, bound - gap - 1, p,
                                  p + 1};
    for (int bit = 32; bit < bit_length(p); bit += 32)
        values.insert(values.end(), {(mpz_class(1) << bit) - 1, bound - (mpz_class(1) << bit)});
    std::erase_if(values, [&](const mpz_class& v) { return v < 0 || v >= bound; });
    std::vector<mpz_class> pairs;
    for (const mpz_class& a : values) {
        mpz_class inverse;
        const bool invertible = mpz_invert(inverse.get_mpz_t(), a.get_mpz_t(), p.get_mpz_t()) != 0;
        for (const mpz_class& b : values) {
            pairs.insert(pairs.end(), {a, b, a, (b + bound - a) % bound});
            if (invertible) pairs.insert(pairs.end(), {a, b * inverse % p});
        }
    }
    return pairs;
}

void FieldKernels::expect_field_is_right(const Curve& curve, Reduction reduction, int limb_bits) {
    SCOPED_TRACE(std::string(curve.name) + " " + std::to_string(static_cast<int>(reduction)) + " " +
                 std::to_string(limb_bits));
    ASSERT_TRUE(suits(reduction, curve, limb_bits));
    KernelPlan plan = plan_on_field(curve, {reduction, limb_bits, limb_bits == 32}, {.block = 8});
    plan.source += R"(
        ENTRY(run) {
            Number a, b;
            LOAD(a, in + operation_index(count) * 2 * N, 1);
            LOAD(b, in + operation_index(count) * 2 * N + N, 1);
            const Number results[6] = {add(a, b), subtract(a, b), halved(a), times(a, b), squared(b), invert(b)};
            for (int i = 0; i < 6 && !is_padding(count); ++i) {
                const Number r = canonical(results[i]);
                STORE(out + (thread_in_grid() * 6 + i) * N, 1, r);
            }
        })";
    const mpz_class p = to_integer(curve.field.p);
    const mpz_class range = mpz_class(1) << plan.limbs * limb_bits;
    const mpz_class r = reduction == Reduction::kSpecial ? mpz_class(1) : range;
    const std::vector<mpz_class> pairs = extreme_pairs(p, reduction == Reduction::kSpecial ? range : p);
    const std::vector<mpz_class> results = run(plan, pairs, 2, 6);
    for (std::size_t i = 0; i < pairs.size() / 2; ++i) {
        const mpz_class& a = pairs[2 * i];
        const mpz_class& b = pairs[2 * i + 1];
        const mpz_class* got = &results[6 * i];
        const std::array<mpz_class, 6> errors{
            got[0] - a - b,     got[1] - a + b,     2 * got[2] - a,
            got[3] * r - a * b, got[4] * r - b * b, b % p == 0 ? got[5] : mpz_class(got[5] * b - r * r)};
        for (std::size_t k = 0; k < errors.size(); ++k)
            ASSERT_TRUE(got[k] < p && errors.at(k) % p == 0)
                << "operation " << k << " on " << a << " and " << b;
    }
}

TEST_F(FieldKernels, EveryFieldIsRightOnTheRareCarries) {
    for (const char* name : {"P-192", "P-224", "P-256", "P-384", "P-521"}) {
        expect_field_is_right(test_curve(name), Reduction::kSpecial);
        expect_field_is_right(test_curve(name), Reduction::kSparse);
    }
    expect_field_is_right(test_curve("P-224"), Reduction::kSpecial, 28);
    expect_field_is_right(test_curve("P-256"), Reduction::kSpecial, 28);
    expect_field_is_right(test_curve("P-224"), Reduction::kMontgomery);
    expect_field_is_right(test_curve("Robert-25519"), Reduction::kMontgomery);
    expect_field_is_right(test_curve("Robert-25519"), Reduction::kSpecial);
}

TEST_F(Kernels, ACarryThatWasNotSetSpoilsTheResult) {
    if (device().info().api != Api::kOpenCl) GTEST_SKIP() << "only the explicit flag can tell";
    KernelPlan plan{.block = 1, .limbs = 1};
    plan.start(1);
    plan.include("carry.cl");
    plan.source += R"(
        ENTRY(run) {
            Carry c = no_carry();
            out[0] = add_step(&c, in[0], 1, true);
            out[1] = add_end(&c, in[0], 1);
            out[2] = add_step(&c, in[0], 1, true);
            out[3] = subtract_end(&c, in[0], 1);
        })";
    const std::vector<mpz_class> results = run(plan, {10}, 1, 4);
    EXPECT_NE(results[0], 11);
    EXPECT_EQ(results[1], 11);
    EXPECT_NE(results[2], 11);
    EXPECT_NE(results[3], 9);
}

TEST_F(Kernels, ACurveWithAnyPrimeAndAnyAWorks) {
    // brainpoolP160r1, from RFC 5639.
    static const Curve curve{.name = "brainpoolP160r1",
                             .model = &kWeierstrass,
                             .field = {.p = Natural::from_hex("e95e4a5f737059dc60dfc7ad95b3d8139515620f")},
                             .a = Natural::from_hex("340e7be2a280eb74e2be61bada745d97e8f7c300"),
                             .b = Natural::from_hex("1e589a8595423412134faa2dbdec95c8d8675e58"),
                             .order = Natural::from_hex("e95e4a5f737059dc60df5991d45029409e60fc09"),
                             .generator = {Natural::from_hex("bed5af16ea3f6a4f62938c4631eb5af7bdbcdbc3"),
                                           Natural::from_hex("1667cb477a1a8ec338f94741669c976316da6321")}};
    ASSERT_TRUE(Reference::of(curve)->multiply(to_integer(curve.order), curve.generator).infinity);
    expect_right_with_every(gpu_lane_ladder().description, curve, {});
    expect_right_with_every(gpu_rns_ladder().description, curve, {"type"});
    expect_right_with_every(gpu_window().description, curve, {});
    EXPECT_TRUE(every_setting(gpu_jacobian().description, curve, {}).empty());
}

}  // namespace
}  // namespace ecbench
