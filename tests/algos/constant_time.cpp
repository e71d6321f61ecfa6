// Under Valgrind, a branch or an address that depends on undefined memory is an error. With the secrets
// marked undefined, the constant-time algorithms must cause none, and the others must cause some. Valgrind
// hides AVX-512, but the portable lanes are the same source as IFMA's.
#include <valgrind/memcheck.h>

#include <iostream>

#include "algos/curve/dispatch.hpp"
#include "algos/curve/lane_backend.hpp"
#include "algos/modular/algorithms.hpp"
#include "algos/modular/dispatch.hpp"
#include "algos/reference/modular.hpp"
#include "algos/scalar/algorithms.hpp"
#include "cli/curves.hpp"

namespace {

using namespace ecbench;

/// The algorithm's option of that name, with only the named value if there is one.
Option option_of(const Algorithm& algorithm, std::string_view name, std::string_view value = "") {
    Option option = **std::find_if(algorithm.options.begin(), algorithm.options.end(),
                                   [&](const Option* o) { return o->name == name; });
    while (!value.empty() && option.choices.front().name != value) option.choices = option.choices.subspan(1);
    if (!value.empty()) option.choices = option.choices.first(1);
    return option;
}

unsigned leaks(Multiplier& multiplier, const Curve& curve) {
    ScalarProblem problem{curve.generator.y, curve.generator};
    problem.k.words.at(words_for(curve.order.bit_length()) - 1) = 0;
    AffinePoint result;
    const auto before = VALGRIND_COUNT_ERRORS;
    VALGRIND_MAKE_MEM_UNDEFINED(&problem.k, sizeof problem.k);
    multiplier.multiply({&problem, 1}, {&result, 1});
    return VALGRIND_COUNT_ERRORS - before;
}

/// Returns how many of the instruction sets that run here leak, with those options at that value.
int leaking_variants(const Algorithm& algorithm, const Curve& curve,
                     const std::vector<const Option*>& options, int value) {
    int leaking = 0;
    const Option isa = option_of(algorithm, "isa");
    for (const Choice& choice : isa.choices) {
        Settings settings(algorithm.options);
        settings.set(isa, choice.value);
        for (const Option* option : options) settings.set(*option, value);
        try {
            algorithm.resolve(curve, settings);
        } catch (const std::runtime_error&) {
            continue;
        }
        const unsigned count = leaks(*algorithm.prepare({curve, settings}), curve);
        std::cout << algorithm.name << " " << curve.name << " " << choice.name << " " << value << ": "
                  << count << "\n";
        leaking += count > 0 ? 1 : 0;
    }
    return leaking;
}

int leaking_on(const Curve& curve) {
    const Algorithm lanes = lane_ladder();
    const Algorithm batch = batch_window();
    int leaking = leaking_variants(lanes, curve, {lanes.options[0]}, curve.is_tuned() ? 8 : 4) +
                  leaking_variants(batch, curve, {batch.options[0]}, 5);
    for (const int variant : {0, 1})
        leaking += leaking_variants(ladder(), curve, {&kEncoding, &kLimbs}, variant);
    if (curve.field_bits() > 192) return leaking;
    leaking += leaking_variants(batch, curve, {batch.options[1]}, static_cast<int>(Steps::kAffine));
    for (int count = 2; count < 8 && curve.is_tuned(); ++count)
        leaking += leaking_variants(lanes, curve, {lanes.options[0]}, count);
    return leaking;
}

/// The base and the exponent are secret. The modulus and the exponent's length are not.
unsigned leaks(ModularEngine& engine, int bits) {
    std::vector<ModularInput> inputs = random_inputs(Operation::kModExp, bits, Sharing::kNone, 1, 2);
    for (ModularInput& input : inputs) {
        input.b = {0x2b5};
        input.b_bits = 10;
        VALGRIND_MAKE_MEM_UNDEFINED(input.a.data(), input.a.size() * sizeof(Word));
        VALGRIND_MAKE_MEM_UNDEFINED(input.b.data(), sizeof(Word));
    }
    const auto before = VALGRIND_COUNT_ERRORS;
    compute_all(engine, inputs);
    return VALGRIND_COUNT_ERRORS - before;
}

/// The same over the instruction sets, the values of `option` and sizes that reach each kind of kernel.
int leaking_powers(const Algorithm& algorithm, const Option& option) {
    int leaking = 0;
    for (const Choice& isa : kLaneIsa.choices) {
        for (const Choice& choice : option.choices) {
            Settings settings(algorithm.options);
            settings.set(kLaneIsa, isa.value);
            settings.set(option, choice.value);
            try {
                algorithm.resolve_modular({}, settings);
            } catch (const Unavailable&) {
                continue;
            }
            const auto engine = algorithm.prepare_modular({{}, settings});
            const unsigned count = leaks(*engine, 256) + leaks(*engine, 3100) + leaks(*engine, 4200);
            std::cout << algorithm.name << " " << isa.name << " " << choice.name << ": " << count << "\n";
            leaking += count > 0 ? 1 : 0;
        }
    }
    return leaking;
}

}  // namespace

int main() {
    int leaking = 0;
    for (const Curve& curve : built_in_curves()) {
        if (ladder().objection(curve).empty()) leaking += leaking_on(curve);
    }
    for (const char* name : {"P-224-scaled", "c2pnb176v1", "sect193r1"})
        leaking += leaking_on(find_curve({}, concat(ECBENCH_TEST_DATA "/curves/", name, ".json")));
    const Algorithm batch = batch_montgomery();
    const Algorithm wide = wide_montgomery();
    leaking += leaking_powers(batch, option_of(batch, "method"));
    leaking += leaking_powers(wide, option_of(wide, "exponentiation", "constant-time"));
    const bool detects = leaking_variants(double_and_add(), built_in_curves().front(), {}, 0) > 0 &&
                         leaking_powers(wide, option_of(wide, "exponentiation", "k-ary")) > 0;
    return leaking == 0 && detects ? 0 : 1;
}
