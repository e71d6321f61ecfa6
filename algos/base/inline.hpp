// For the kernels, whose loops must become straight code before their arrays can live in registers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#define ECBENCH_INLINE [[gnu::always_inline]] inline
#define ECBENCH_UNROLL _Pragma("GCC unroll 160")
#define ECBENCH_INLINE_LAMBDA __attribute__((always_inline))

namespace ecbench {

inline constexpr std::size_t kCacheLine = 64;

template <int First, int Step, class Body, int... I>
ECBENCH_INLINE constexpr void in_steps(const Body& body, std::integer_sequence<int, I...> /*indices*/) {
    (body(First + I * Step), ...);
}

/// Calls body(First) to body(End - 1). GCC unrolls a loop only after inlining, and so again in every copy.
/// This is straight code from the start, which makes an inlined kernel much cheaper to compile.
template <int End, int First = 0, class Body>
ECBENCH_INLINE constexpr void unrolled(const Body& body) {
    in_steps<First, 1>(body, std::make_integer_sequence<int, End - First>{});
}

/// The same from body(End - 1) down.
template <int End, int First = 0, class Body>
ECBENCH_INLINE constexpr void unrolled_down(const Body& body) {
    in_steps<End - 1, -1>(body, std::make_integer_sequence<int, End - First>{});
}

/// Hides a value from the optimiser, which could otherwise turn a mask back into a branch.
ECBENCH_INLINE std::uint64_t value_barrier(std::uint64_t w) {
    asm("" : "+r"(w));
    return w;
}

/// The same for a vector that fits a register.
template <class V>
ECBENCH_INLINE V register_barrier(V v) {
#if defined(__x86_64__)
    asm("" : "+v"(v));
#else
    asm("" : "+w"(v));
#endif
    return v;
}

}  // namespace ecbench
