// Under Valgrind, a branch or an address that depends on undefined memory is an error. With the scalar marked
// undefined, the ladder must cause none, and double-and-add must cause some. Valgrind hides AVX-512.
#include <valgrind/memcheck.h>

#include <iostream>

#include "algos/curve/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace {

using namespace ecbench;

unsigned leaks(Multiplier& multiplier, const Curve& curve) {
    ScalarProblem problem{curve.generator.y, curve.generator};
    problem.k.words.at(words_for(curve.order.bit_length()) - 1) = 0;
    AffinePoint result;
    const auto before = VALGRIND_COUNT_ERRORS;
    VALGRIND_MAKE_MEM_UNDEFINED(&problem.k, sizeof problem.k);
    multiplier.multiply({&problem, 1}, {&result, 1});
    return VALGRIND_COUNT_ERRORS - before;
}

/// Returns how many of the instruction sets that run here leak.
int leaking_variants(const Algorithm& algorithm, const Curve& curve) {
    int leaking = 0;
    for (const Choice& isa : kIsa.choices) {
        for (const int variant : {0, 1}) {
            Settings settings(algorithm.options);
            settings.set(kIsa, isa.value);
            settings.set(kEncoding, variant);
            settings.set(kLimbs, variant);
            try {
                algorithm.resolve(curve, settings);
            } catch (const std::runtime_error&) {
                continue;
            }
            const unsigned count = leaks(*algorithm.prepare({curve, settings}), curve);
            std::cout << algorithm.name << " " << curve.name << " " << isa.name << " " << variant << ": "
                      << count << "\n";
            leaking += count > 0 ? 1 : 0;
        }
    }
    return leaking;
}

}  // namespace

int main() {
    int leaking = 0;
    for (const Curve& curve : built_in_curves()) {
        if (ladder().objection(curve).empty()) leaking += leaking_variants(ladder(), curve);
    }
    const bool detects = leaking_variants(double_and_add(), built_in_curves().front()) > 0;
    return leaking == 0 && detects ? 0 : 1;
}
