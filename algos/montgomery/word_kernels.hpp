// The Montgomery kernels and long products on ordinary registers.
#pragma once

#include "algos/montgomery/operand_scanning.hpp"

#if defined(__ADX__)
#include "algos/montgomery/adx_chains.hpp"
#endif

namespace ecbench {

#if defined(__ADX__)
using FullWords = AdxChains;
#else
using FullWords = CarryChains<WordDigit<kWordBits>, 4>;
#endif

/// Short numbers spend more on loops than on products, unless their length is a constant.
template <int Limbs>
void fix_length(MontgomeryKernel& kernel) {
    if constexpr (Limbs > 1) fix_length<Limbs - 1>(kernel);
    if (kernel.layout.limbs != Limbs) return;
    kernel.multiply = OperandScanning<FullWords, Limbs>::template multiply<MontgomeryMethod::kSos>;
    if (kernel.square != nullptr) kernel.square = OperandScanning<FullWords, Limbs>::square;
}

inline MontgomeryKernel word_kernel(const MontgomeryChoice& choice, int bits) {
#if !defined(__ADX__)
    if (choice.word_bits == 32) return operand_scanning_kernel<CarryChains<WordDigit<32>, 4>>(choice, bits);
#endif
    MontgomeryKernel kernel = operand_scanning_kernel<FullWords>(choice, bits);
    if (choice.method == MontgomeryMethod::kSos) fix_length<8>(kernel);
    return kernel;
}

inline void multiply_words(Word* t, const Word* a, int na, const Word* b, int nb, int low, int high) {
    if (low > 0) clear_limbs(t + nb, na);
    multiply_long<FullWords>(t, a, na, b, nb, low, high);
}

inline void square_words(Word* t, const Word* a, int n) {
    square_long<FullWords>(t, a, n);
}

inline Word add_word_row(Word* t, const Word* a, int n, Word w) {
    return add_long_row<FullWords>(t, t, a, n, w);
}

inline constexpr WordKernels kWordKernels{word_kernel, multiply_words, square_words, add_word_row};

}  // namespace ecbench
