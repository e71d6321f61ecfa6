// Four blocks in one register, for the 512-bit VPCLMULQDQ. Elsewhere narrower registers take turns.
#pragma once

#include "algos/base/array.hpp"
#include "algos/field/binary/block.hpp"

namespace ecbench {

using Vector512 [[gnu::vector_size(64)]] = Word;

#if defined(__VPCLMULQDQ__) && defined(__AVX512F__)

using BlockQuad = Lanes<Vector512>;
using WidestBlock = BlockQuad;

template <int I, int J>
ECBENCH_INLINE BlockQuad pick(BlockQuad a, BlockQuad b) {
    // GCC would make a general permutation of a generic shuffle, which is slower.
    return {
        Vector512(_mm512_maskz_shuffle_pd(0xff, __m512d(a.words), __m512d(b.words), 0x55 * I + 0xaa * J))};
}

ECBENCH_INLINE BlockQuad multiply_words(BlockQuad a, int i, BlockQuad b, int j) {
    const auto x = __m512i(a.words);
    const auto y = __m512i(b.words);
    if (i == 0)
        return {Vector512(j == 0 ? _mm512_clmulepi64_epi128(x, y, 0) : _mm512_clmulepi64_epi128(x, y, 16))};
    return {Vector512(j == 0 ? _mm512_clmulepi64_epi128(x, y, 1) : _mm512_clmulepi64_epi128(x, y, 17))};
}

ECBENCH_INLINE BlockQuad square_word(BlockQuad a, int i) {
    return multiply_words(a, i, a, i);
}

/// Lane i takes lane I of a, or lane I - 4 of b.
template <int I, int J, int K, int L>
ECBENCH_INLINE BlockQuad pick_lanes(BlockQuad a, BlockQuad b) {
    return {__builtin_shufflevector(a.words, b.words, 2 * I, 2 * I + 1, 2 * J, 2 * J + 1, 2 * K, 2 * K + 1,
                                    2 * L, 2 * L + 1)};
}

#else

#if defined(ECBENCH_TWO_LANES)
using WidestBlock = BlockPair;
#else
using WidestBlock = Block;
#endif

struct BlockQuad {
    static constexpr int kParts = 4 / kBlocksPerRegister;

    Array<WidestBlock, kParts> lanes{};

    template <class Each>
    ECBENCH_INLINE static BlockQuad from(Each each) {
        if constexpr (kParts == 2)
            return {{each(0), each(1)}};
        else
            return {{each(0), each(1), each(2), each(3)}};
    }

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ECBENCH_IN_LANES(value) BlockQuad::from([&](int lane) ECBENCH_INLINE_LAMBDA { return value; })

    ECBENCH_INLINE BlockQuad operator^(const BlockQuad& b) const {
        return ECBENCH_IN_LANES(lanes[lane] ^ b.lanes[lane]);
    }
    ECBENCH_INLINE BlockQuad operator&(const BlockQuad& b) const {
        return ECBENCH_IN_LANES(lanes[lane] & b.lanes[lane]);
    }
    ECBENCH_INLINE BlockQuad operator<<(int n) const {
        return ECBENCH_IN_LANES(lanes[lane] << n);
    }
    ECBENCH_INLINE BlockQuad operator>>(int n) const {
        return ECBENCH_IN_LANES(lanes[lane] >> n);
    }
    ECBENCH_INLINE BlockQuad operator-() const {
        return ECBENCH_IN_LANES(-lanes[lane]);
    }
    ECBENCH_INLINE void operator^=(const BlockQuad& b) {
        *this = *this ^ b;
    }
    ECBENCH_INLINE static BlockQuad of(Word w) {
        return from([&](int /*lane*/) ECBENCH_INLINE_LAMBDA { return WidestBlock::of(w); });
    }
};

template <int I, int J>
ECBENCH_INLINE BlockQuad pick(const BlockQuad& a, const BlockQuad& b) {
    return ECBENCH_IN_LANES((pick<I, J>(a.lanes[lane], b.lanes[lane])));
}

ECBENCH_INLINE BlockQuad multiply_words(const BlockQuad& a, int i, const BlockQuad& b, int j) {
    return ECBENCH_IN_LANES(multiply_words(a.lanes[lane], i, b.lanes[lane], j));
}

ECBENCH_INLINE BlockQuad square_word(const BlockQuad& a, int i) {
    return ECBENCH_IN_LANES(square_word(a.lanes[lane], i));
}

#if defined(ECBENCH_TWO_LANES)
template <int I, int J>
ECBENCH_INLINE BlockPair pick_two_lanes(const BlockQuad& a, const BlockQuad& b) {
    return {__builtin_shufflevector((I < 4 ? a : b).lanes[I % 4 / 2].words,
                                    (J < 4 ? a : b).lanes[J % 4 / 2].words, I % 2 * 2, I % 2 * 2 + 1,
                                    4 + J % 2 * 2, 4 + J % 2 * 2 + 1)};
}

template <int I, int J, int K, int L>
ECBENCH_INLINE BlockQuad pick_lanes(const BlockQuad& a, const BlockQuad& b) {
    return {{pick_two_lanes<I, J>(a, b), pick_two_lanes<K, L>(a, b)}};
}
#else
template <int... I>
ECBENCH_INLINE BlockQuad pick_lanes(const BlockQuad& a, const BlockQuad& b) {
    return {{(I < 4 ? a : b).lanes[I % 4]...}};
}
#endif

#endif

}  // namespace ecbench
