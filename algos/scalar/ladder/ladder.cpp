#include "algos/scalar/ladder/ladder.hpp"

#include "algos/base/masks.hpp"

namespace ecbench {

int ladder_bits(const Curve& curve, bool x_only) {
    return x_only && curve.model == &kMontgomeryCurve ? curve.field.bits() : curve.order.bit_length();
}

Natural changes_of(const Natural& k) {
    Natural changes;
    for (int i = 0; i < Natural::kWords; ++i) changes.words[i] = k.words[i] ^ k.bits_from(i * kWordBits + 1);
    return changes;
}

void finish_x_only(AffinePoint& out, const Natural& x, bool z_is_zero, const ScalarProblem& problem) {
    const Word zero = mask_of(static_cast<Word>(z_is_zero));
    // On a Montgomery curve x = 0 has order 2, and makes every Z 0.
    const Word stays = problem.point.x == Natural{} ? problem.k.bit(0) : 0;
    out = {.infinity = (zero & ~stays & 1) != 0};
    take_if(~zero, out.x, x);
}

}  // namespace ecbench
