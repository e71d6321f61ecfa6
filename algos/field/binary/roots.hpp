// Square roots and roots of z² + z = c, the two linear maps behind point halving.
//
// Both start from a = e² + x·o², where e and o hold the even and the odd bits of a. When both are taken of
// one element, the compiler shares that step.
#pragma once

#include "algos/field/binary/element.hpp"
#include "algos/field/binary/linear_map.hpp"

namespace ecbench {

template <int Blocks>
struct EvenAndOdd {
    Array<Block, (Blocks + 1) / 2> even;
    Array<Block, (Blocks + 1) / 2> odd;
};

template <int Blocks>
ECBENCH_INLINE EvenAndOdd<Blocks> even_and_odd(const Block* a) {
    EvenAndOdd<Blocks> parts;
    ECBENCH_UNROLL
    for (int i = 0; i < Blocks; i += 2) {
        const Block low = unzip(a[i]);
        const Block high = i + 1 < Blocks ? unzip(a[i + 1]) : Block{};
        parts.even[i / 2] = pick<0, 0>(low, high);
        parts.odd[i / 2] = pick<1, 1>(low, high);
    }
    return parts;
}

/// √a = e + √x·o, skipping the words of √x that are 0. Constant time.
template <BinaryModulus F>
ECBENCH_INLINE Element<F> square_root(const Element<F>& a) {
    using E = Element<F>;
    constexpr auto kRootOfX = [] {
        constexpr Natural kRoot = root_of_x(F);
        Array<Vector128, E::kWords> words{};
        for (int j = 0; j < E::kWords; ++j) words[j] = Vector128{kRoot.words[j], 0};
        return words;
    }();
    const auto parts = even_and_odd<E::kBlocks>(a.blocks.data());
    typename E::Unreduced t{};
    ECBENCH_UNROLL
    for (int i = E::kBlocks - 1; i >= 0; --i) {
        if (i % 2 == 0) t.columns[i] ^= parts.even[i / 2];
        ECBENCH_UNROLL
        for (int j = E::kWords - 1; j >= 0; --j) {
            if (kRootOfX[j][0] == 0) continue;
            t.columns[i + j] ^= multiply_words(parts.odd[i / 2], i % 2, Block{kRootOfX[j]}, 0);
        }
    }
    return reduce(t);
}

/// H(x^exponent), from the definition below.
template <class E>
[[gnu::noinline]] E half_trace_of_power(int exponent) {
    E c;
    c.blocks[exponent / 128].words[exponent / kWordBits % 2] = Word{1} << (exponent % kWordBits);
    E z = c;
    for (int i = 0; i < E::degree() / 2; ++i) z = square(square(z)) + c;
    return z;
}

/// The half-trace H(c) = Σ c^(4^i) for odd m, up to its constant term: either way the result z satisfies
/// z² + z = c + Tr(c). Variable time.
///
/// Up to 256 bits, one table read for each byte is fastest. Above that the table would outgrow the
/// second-level cache, so the even bits are folded onto the odd ones by H(e²) = H(e) + e + Tr(e), again and
/// again. That nearly halves the table.
template <class E>
class HalfTrace {
public:
    static constexpr int kFolds = E::kWords <= 4 ? 0 : 4;

    ECBENCH_INLINE E operator()(const E& c) const {
        if constexpr (kFolds == 0) {
            return rest_(c.blocks.data());
        } else {
            auto parts = even_and_odd<E::kBlocks>(c.blocks.data());
            E sum;
            const auto rest = fold_even<kFolds - 1>(parts.even, parts.odd.data(), sum);
            return sum + odd_(parts.odd.data()) + rest_(rest.data());
        }
    }

private:
    static constexpr int kBits = E::kWords * kWordBits;

    /// Folds `even` Folds times, adding its odd bits to `odd` and the terms e to `sum`. Returns the rest.
    template <int Folds, std::size_t Blocks>
    ECBENCH_INLINE static auto fold_even(const Array<Block, Blocks>& even, Block* odd, E& sum) {
        ECBENCH_UNROLL
        for (std::size_t i = 0; i < Blocks; ++i) sum.blocks[i] ^= even[i];
        if constexpr (Folds == 0) {
            return even;
        } else {
            const auto parts = even_and_odd<Blocks>(even.data());
            ECBENCH_UNROLL
            for (std::size_t i = 0; i < (Blocks + 1) / 2; ++i) odd[i] ^= parts.odd[i];
            return fold_even<Folds - 1>(parts.even, odd, sum);
        }
    }

    LinearMap<E, kFolds == 0 ? 0 : kBits / 2, 8> odd_{
        [](int i) { return half_trace_of_power<E>(2 * i + 1); }};
    LinearMap<E, ((kBits >> kFolds) + 7) / 8 * 8, 8> rest_{half_trace_of_power<E>};
};

}  // namespace ecbench
