// The carry chains with MULX, ADCX and ADOX. Compilers keep neither two carries, nor one across a loop.
#pragma once

#include "algos/isa/words.hpp"
#include "algos/montgomery/carry_chains.hpp"

namespace ecbench {

// Each product's high word goes to the register that the sum has just left, so the sum moves down a register
// with no copies.
// clang-format off
#define ECBENCH_SLIDE_ONE(i, next, x) \
    "adox %[t" #next "], %[t" #i "]\n\tmulx 8*" #next "(%[a]), %[spare], %[t" #next "]\n\tadcx %[spare], %[t" #i "]\n\t"
#define ECBENCH_SLIDE_1
#define ECBENCH_SLIDE_2 ECBENCH_SLIDE_ONE(0, 1, )
#define ECBENCH_SLIDE_REST(n) ECBENCH_SLIDE_2 ECBENCH_REST_##n(ECBENCH_SLIDE_ONE, )
#define ECBENCH_SLIDE(n, last, middle) \
    asm("xor %k[spare], %k[spare]\n\tadox %[t0], %[low]\n\tmulx (%[a]), %[spare], %[t0]\n\tadcx %[spare], %[low]\n\t" \
        middle "mov $0, %k[spare]\n\tadox %[spare], %[t" #last "]\n\tadcx %[spare], %[t" #last "]" \
        : [low] "+&r"(low), [spare] "=&r"(spare), [t0] "+&r"(t[0]) ECBENCH_REST_##n(ECBENCH_T, "+&r") \
        : "d"(w), [a] "r"(a), "m"(*reinterpret_cast<const Words<n>*>(a)) : "cc")
// clang-format on

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through these.
struct AdxChains : WordDigit<kWordBits> {
    static constexpr int kStrip = 8;

    template <int N>
    ECBENCH_INLINE static Word step(Word* t, const Word* a, Word w, Word low) {
        Word spare = 0;
        if constexpr (N == 1) ECBENCH_SLIDE(1, 0, ECBENCH_SLIDE_1);
        if constexpr (N == 2) ECBENCH_SLIDE(2, 1, ECBENCH_SLIDE_REST(1));
        if constexpr (N == 3) ECBENCH_SLIDE(3, 2, ECBENCH_SLIDE_REST(2));
        if constexpr (N == 4) ECBENCH_SLIDE(4, 3, ECBENCH_SLIDE_REST(3));
        if constexpr (N == 5) ECBENCH_SLIDE(5, 4, ECBENCH_SLIDE_REST(4));
        if constexpr (N == 6) ECBENCH_SLIDE(6, 5, ECBENCH_SLIDE_REST(5));
        if constexpr (N == 7) ECBENCH_SLIDE(7, 6, ECBENCH_SLIDE_REST(6));
        if constexpr (N == 8) ECBENCH_SLIDE(8, 7, ECBENCH_SLIDE_REST(7));
        return low;
    }

    ECBENCH_INLINE static void double_and_add_squares(Word* t, const Word* a, int n) {
        Word count = n;
        Words<4> w;
        // LEA and JRCXZ count without touching either flag.
        asm volatile(
            "xor %%edx, %%edx\n"
            "1: mov (%[a]), %%rdx; mulx %%rdx, %[low], %[high]\n"
            "mov (%[t]), %[x]; mov 8(%[t]), %[y]\n"
            "adcx %[x], %[x]; adcx %[y], %[y]; adox %[low], %[x]; adox %[high], %[y]\n"
            "mov %[x], (%[t]); mov %[y], 8(%[t])\n"
            "lea 8(%[a]), %[a]; lea 16(%[t]), %[t]; lea -1(%%rcx), %%rcx; jrcxz 2f; jmp 1b\n"
            "2:"
            : [t] "+r"(t), [a] "+r"(a),
              "+c"(count), [low] "=&r"(w[0]), [high] "=&r"(w[1]), [x] "=&r"(w[2]), [y] "=&r"(w[3])
            :
            : "rdx", "cc", "memory");
    }

    ECBENCH_INLINE static void add_and_reduce(Word* out, const Word* a, const Word* b, const Word* m, int n) {
        std::int64_t i = -n;
        Word x = 0;
        asm volatile(
            "clc\n"
            "1: mov (%[a],%[i],8), %[x]; adc (%[b],%[i],8), %[x]; mov %[x], (%[out],%[i],8); inc %[i]; jnz "
            "1b\n"
            "adc %[i], %[i]"
            : [i] "+&r"(i), [x] "=&r"(x)
            : [out] "r"(out + n), [a] "r"(a + n), [b] "r"(b + n)
            : "cc", "memory");
        if (m != nullptr) subtract_if(out, out, m, n, i);
    }

    /// For a few words, without the loops.
    template <int N>
    requires(N <= 4) ECBENCH_INLINE
        static void double_and_add_squares(Word* t, const Word* a, Width<N> /*n*/) {
        Words<2 * N> squares;
        square_words<N>(squares, a);
        add_to<2 * N - 1>(t + 1, take<2 * N - 1>(t + 1));
        add_to<2 * N - 1>(t + 1, take<2 * N - 1>(&squares[1]));
        t[0] = squares[0];
    }

    template <int N>
    ECBENCH_INLINE static void add_and_reduce(Word* out, const Word* a, const Word* b, const Word* m,
                                              Width<N> /*n*/) {
        auto sum = take<N + 1, N>(b);
        add_to<N + 1>(sum.data(), take<N + 1, N>(a));
        if (m != nullptr) {
            auto masked = take<N>(m);
            const Word mask = value_barrier(0 - sum[N]);
            ECBENCH_UNROLL
            for (Word& word : masked) word &= mask;
            subtract_from<N>(sum.data(), masked);
        }
        ECBENCH_UNROLL
        for (int i = 0; i < N; ++i) out[i] = sum[i];
    }

    ECBENCH_INLINE static void subtract_if(Word* out, const Word* t, const Word* m, int n, Word top) {
        std::int64_t i = -n;
        Words<2> w;
        // A product by 0 or 1 is a mask that leaves the borrow alone.
        asm volatile(
            "clc\n"
            "1: mulx (%[m],%[i],8), %[y], %[x]; mov (%[t],%[i],8), %[x]; sbb %[y], %[x]\n"
            "mov %[x], (%[out],%[i],8); inc %[i]; jnz 1b"
            : [i] "+&r"(i), [x] "=&r"(w[0]), [y] "=&r"(w[1])
            : [out] "r"(out + n), [t] "r"(t + n), [m] "r"(m + n), "d"(top)
            : "cc", "memory");
    }
};
// NOLINTEND(readability-non-const-parameter)

}  // namespace ecbench
