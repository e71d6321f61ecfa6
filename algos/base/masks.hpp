// Conditions on secret numbers, as words of all ones or all zeros.
#pragma once

#include "algos/base/inline.hpp"
#include "algos/base/natural.hpp"

namespace ecbench {

ECBENCH_INLINE Word mask_of(Word bit) {
    return 0 - value_barrier(bit);
}

ECBENCH_INLINE void take_if(Word mask, Natural& to, const Natural& from) {
    for (int i = 0; i < Natural::kWords; ++i) to.words[i] ^= (to.words[i] ^ from.words[i]) & mask;
}

ECBENCH_INLINE Word equal_mask(const Natural& a, const Natural& b) {
    Word any = 0;
    for (int i = 0; i < Natural::kWords; ++i) any |= a.words[i] ^ b.words[i];
    return ~mask_of((any | (0 - any)) >> (kWordBits - 1));
}

ECBENCH_INLINE Word zero_mask(const Natural& k) {
    return equal_mask(k, {});
}

}  // namespace ecbench
