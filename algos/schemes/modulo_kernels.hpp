// The module behind Modulo: Montgomery's product, the sum and the difference for a prime of each length.
#pragma once

#include "algos/isa/words.hpp"

namespace ecbench {

struct ModuloKernels {
    /// `inverse` is -1/p modulo 2^64.
    using Function = Natural(const Natural& a, const Natural& b, const Natural& p, Word inverse);

    Function* times;
    Function* add;
    Function* subtract;
};

template <int N>
struct ModuloOfLength {
    ECBENCH_INLINE static Words<N + 1> widened(const Word* a) { return take<N + 1, N>(a); }

    /// a - b, and p more if that is negative.
    ECBENCH_INLINE static Natural difference(Words<N + 1> a, const Word* b, const Natural& p) {
        subtract_from<N + 1>(a.data(), widened(b));
        Words<N> correction = take<N>(p.words.data());
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { correction[i] &= a[N]; });
        add_to<N>(a.data(), correction);
        return __builtin_bit_cast(Natural, (take<Natural::kWords, N>(a.data())));
    }

    /// It is below 2p.
    ECBENCH_INLINE static Natural sum(const Word* a, const Word* b, const Natural& p) {
        Words<N + 1> both = widened(a);
        add_to<N + 1>(both.data(), widened(b));
        return difference(both, p.words.data(), p);
    }

    static Natural times(const Natural& a, const Natural& b, const Natural& p, Word inverse) {
        const auto product = multiply_integers<N>(a.words.data(), b.words.data());
        return sum(&product[N], montgomery_rows<N>(product.data(), p.words.data(), inverse).data(), p);
    }
    static Natural add(const Natural& a, const Natural& b, const Natural& p, Word /*inverse*/) {
        return sum(a.words.data(), b.words.data(), p);
    }
    static Natural subtract(const Natural& a, const Natural& b, const Natural& p, Word /*inverse*/) {
        return difference(widened(a.words.data()), b.words.data(), p);
    }
};

/// For a prime of that many words.
template <int N = Natural::kWords>
ModuloKernels modulo_kernels(int words) {
    if constexpr (N > 1) {
        if (words < N) return modulo_kernels<N - 1>(words);
    }
    return {ModuloOfLength<N>::times, ModuloOfLength<N>::add, ModuloOfLength<N>::subtract};
}

}  // namespace ecbench
