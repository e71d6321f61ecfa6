// Reads one entry of a table, with no branch and no address that depends on which.
#pragma once

#include "algos/base/array.hpp"

namespace ecbench {

/// An Entry is a whole number of Registers. mask_of(j) is all ones in the lanes that want entry j.
template <class Register, class Entry>
ECBENCH_INLINE void scan_table(Entry& out, const Entry* table, std::size_t count, auto mask_of) {
    static_assert(sizeof(Entry) % sizeof(Register) == 0);
    constexpr int kRegisters = sizeof(Entry) / sizeof(Register);
    // In passes, so that the sums stay in sixteen registers.
    constexpr int kPasses = (kRegisters + 11) / 12;
    constexpr int kWidth = (kRegisters + kPasses - 1) / kPasses;
    for (int pass = 0; pass < kPasses; ++pass) {
        // The last may overlap the one before it.
        const std::size_t offset =
            (pass + 1 < kPasses ? pass * kWidth : kRegisters - kWidth) * sizeof(Register);
        Array<Register, kWidth> sums;
        unrolled<kWidth>([&](int i) ECBENCH_INLINE_LAMBDA { sums[i] = Register{}; });
        for (std::size_t j = 0; j < count; ++j) {
            const Register mask = mask_of(j);
            const char* bytes = reinterpret_cast<const char*>(table + j) + offset;
            unrolled<kWidth>([&](int i) ECBENCH_INLINE_LAMBDA {
                Register part;
                __builtin_memcpy(static_cast<void*>(&part), bytes + i * sizeof part, sizeof part);
                sums[i] ^= part & mask;
            });
        }
        unrolled<kWidth>([&](int i) ECBENCH_INLINE_LAMBDA {
            const Register sum = sums[i];
            __builtin_memcpy(reinterpret_cast<char*>(&out) + offset + i * sizeof sum, &sum, sizeof sum);
        });
    }
}

}  // namespace ecbench
