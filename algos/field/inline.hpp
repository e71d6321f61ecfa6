// For the kernels, whose loops must become straight code before their arrays can live in registers.
#pragma once

#include <cstdint>

#define ECBENCH_INLINE [[gnu::always_inline]] inline
#define ECBENCH_UNROLL _Pragma("GCC unroll 160")
#define ECBENCH_INLINE_LAMBDA __attribute__((always_inline))

namespace ecbench {

/// Hides a value from the optimiser, which could otherwise turn a mask back into a branch.
ECBENCH_INLINE std::uint64_t opaque(std::uint64_t w) {
    asm("" : "+r"(w));
    return w;
}

}  // namespace ecbench
