// For the kernels, whose loops must become straight code before their arrays can live in registers.
#pragma once

#define ECBENCH_INLINE [[gnu::always_inline]] inline
#define ECBENCH_UNROLL _Pragma("GCC unroll 160")
#define ECBENCH_INLINE_LAMBDA __attribute__((always_inline))
