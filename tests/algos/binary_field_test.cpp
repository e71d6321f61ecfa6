// Through each instruction set's microbenchmarks, with operands that random points never give.
#include "algos/base/named_fields.hpp"
#include "algos/engine/microbenchmark.hpp"
#include "algos/scalar/algorithms.hpp"
#include "tests/support/cases.hpp"

namespace ecbench {
namespace {

std::vector<Natural> extreme_polynomials(int degree) {
    const mpz_class ones = (mpz_class(1) << degree) - 1;
    std::vector<Natural> values{
        {{1}}, {{2}}, to_natural(ones), to_natural(ones / 3), to_natural(ones - ones / 2)};
    for (int bit = kWordBits; bit < degree; bit += kWordBits) {
        values.push_back(to_natural(ones >> bit << bit));
        values.push_back(to_natural(mpz_class(3) << (bit - 1)));
    }
    return values;
}

void expect_part(const Curve& curve, Operation operation,
                 const std::vector<std::unique_ptr<Microbenchmark>>& parts) {
    const auto reference = Reference::of(curve);
    const std::vector<Natural> values = extreme_polynomials(curve.field.modulus.degree);
    // A second step takes the first one's result as it is, with a degree that may be m or more.
    const int steps = operation == Operation::kFieldInvert ? 1 : 2;
    for (const Natural& a : values) {
        for (const Natural& b :
             std::span(values).first(operation == Operation::kFieldMul ? values.size() : 1)) {
            const AffinePoint start{.x = a};
            const AffinePoint expected = reference->repeat(operation, steps, start, {.x = b});
            for (const auto& part : parts) {
                AffinePoint result;
                Chains chain{{&start, 1}, {.x = b}, steps, {&result, 1}};
                part->set_up({&chain, 1});
                part->compute({&chain, 1});
                part->complete({&chain, 1});
                if (operation == Operation::kFieldHalfTrace) result.x.words[0] &= ~Word{1};
                ASSERT_TRUE(result == expected)
                    << curve.name << " " << name_of(operation) << " " << to_integer(a);
            }
        }
    }
}

/// Only its field is of any use.
Curve curve_over(BinaryModulus modulus) {
    return {.name = "a curve", .model = &kBinaryWeierstrass, .field = {.modulus = modulus}, .b = {{1}}};
}

TEST(BinaryField, ExtremeOperandsOnEveryInstructionSet) {
    const Algorithm algorithm = field_arithmetic();
    // After NIST's: one word and two, a middle term within 128 bits of the top and next to it, whole words,
    // and six and eight words.
    for (const BinaryModulus& modulus : std::vector<BinaryModulus>{kModulus163,
                                                                   kModulus233,
                                                                   kModulus283,
                                                                   kModulus409,
                                                                   kModulus571,
                                                                   {7, {6}},
                                                                   {113, {9}},
                                                                   {239, {158}},
                                                                   {127, {126}},
                                                                   {163, {160, 157, 156}},
                                                                   {128, {7, 2, 1}},
                                                                   {359, {68}},
                                                                   {487, {94}}}) {
        const Curve curve = curve_over(modulus);
        SCOPED_TRACE(modulus.degree);
        for (const Operation operation : algorithm.operations()) {
            if (operation == Operation::kFieldHalfTrace && modulus.degree % 2 == 0) continue;
            std::vector<std::unique_ptr<Microbenchmark>> parts;
            for (Settings& settings : every_setting(algorithm, curve, {"isa", "encoding"})) {
                parts.push_back(prepared<Microbenchmark>(algorithm, on(curve, operation), settings));
            }
            ASSERT_FALSE(parts.empty());
            expect_part(curve, operation, parts);
        }
    }
}

TEST(BinaryField, DerivedConstantsOfTheTrinomials) {
    // For a trinomial x^m + x^k + 1 they follow from m and k by hand.
    const auto bits = [](std::initializer_list<int> positions) {
        Natural n;
        for (const int i : positions) n.flip(i);
        return n;
    };
    EXPECT_TRUE(trace_mask(kModulus233, 233) == bits({0, 159}));
    EXPECT_TRUE(trace_mask(kModulus409, 409) == bits({0}));
    EXPECT_TRUE(root_of_x(kModulus233) == bits({228, 191, 154, 117, 69, 32}));
    EXPECT_TRUE(root_of_x(kModulus409) == bits({205, 44}));
}

}  // namespace
}  // namespace ecbench
