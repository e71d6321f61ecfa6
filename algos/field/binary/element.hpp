// GF(2^m) in a polynomial basis. Everything here runs in constant time.
//
// An element fills its N = ⌈m/64⌉ words and stands for its residue modulo f. Every operation accepts any
// N words; only canonical() brings the degree below m.
#pragma once

#include <cstring>

#include "algos/field/binary/polynomial.hpp"
#include "algos/field/pair.hpp"

namespace ecbench::ECBENCH_BACKEND {

template <class E>
concept BinaryElement = requires {
    E::degree();
};

/// With a V of several lanes, it is as many elements, which have only the arithmetic and the masks.
template <BinaryModulus F, class V = Block>
struct Element {
    static constexpr BinaryModulus kModulus = F;
    static constexpr int kDegree = F.degree;
    static constexpr int kWords = words_for(F.degree);
    static constexpr int kBlocks = (kWords + 1) / 2;
    /// Inlining gains a tenth and takes most of the build's time, so it is kept for the tuned fields.
    static constexpr bool kInlined = kTunedBackend && F.is_trinomial();
    static constexpr bool kSingle = sizeof(V) == sizeof(Block);

    Polynomial<V, kWords> blocks{};

    /// A sum of products that awaits one reduction.
    struct Unreduced {
        Columns<V, kWords> columns;

        ECBENCH_INLINE friend Unreduced operator+(Unreduced a, const Unreduced& b) {
            ECBENCH_UNROLL
            for (int i = 0; i < 2 * kWords - 1; ++i) a.columns[i] ^= b.columns[i];
            return a;
        }
        ECBENCH_INLINE friend Element reduce(const Unreduced& a) { return {fold<F, kWords>(a.columns)}; }
    };

    ECBENCH_INLINE static constexpr int degree() { return kDegree; }
    ECBENCH_INLINE static Element one() { return {{pick<0, 0>(V::of(1), V{})}}; }

    /// n must fit in N words.
    ECBENCH_INLINE static Element from(const Natural& n) {
        Element a;
        std::memcpy(static_cast<void*>(&a), &n, kWords * sizeof(Word));
        return a;
    }

    ECBENCH_INLINE friend void store(Natural& n, const Element& a) {
        const Element c = canonical(a);
        std::memset(static_cast<void*>(&n), 0, sizeof n);
        std::memcpy(static_cast<void*>(&n), &c, kWords * sizeof(Word));
    }

    ECBENCH_INLINE friend Element operator+(const Element& a, const Element& b) {
        Element sum;
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) sum.blocks[i] = a.blocks[i] ^ b.blocks[i];
        return sum;
    }

    ECBENCH_INLINE friend Unreduced product(const Element& a, const Element& b) {
        if constexpr (kInlined) return {multiply_polynomials<kWords>(a.blocks.data(), b.blocks.data())};
        return call_product(a, b);
    }

    ECBENCH_INLINE friend Unreduced square_product(const Element& a) {
        return {square_polynomial<kWords>(a.blocks.data())};
    }

    ECBENCH_INLINE friend Element operator*(const Element& a, const Element& b) {
        if constexpr (kInlined) return reduce(product(a, b));
        return call_multiply(a, b);
    }

    ECBENCH_INLINE friend Element square(const Element& a) {
        if constexpr (kInlined) return reduce(square_product(a));
        return call_square(a);
    }

    /// A condition as all ones or all zeros.
    using Mask = V;

    ECBENCH_INLINE static Mask mask(Word bit) { return V::of(0 - opaque(bit)); }

    ECBENCH_INLINE friend Element operator&(const Element& a, Mask mask) {
        Element masked;
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) masked.blocks[i] = a.blocks[i] & mask;
        return masked;
    }

    ECBENCH_INLINE friend Element select(Mask mask, const Element& chosen, const Element& otherwise) {
        return otherwise + ((otherwise + chosen) & mask);
    }

    ECBENCH_INLINE friend Element canonical(Element a) {
        constexpr int kTop = (kWords - 1) % 2;
        constexpr int kTopBits = kDegree % kWordBits;
        const Block excess = pick<kTop, 1>(a.blocks[kBlocks - 1], Block{}) >> kTopBits;
        a.blocks[kBlocks - 1] ^= (kTop == 0 ? excess : pick<0, 0>(Block{}, excess)) << kTopBits;
        Columns<Block, kWords> tail{};
        add_tail_times<F, 0>(excess, tail.data());
        return a + reduce(Unreduced{tail});
    }

    /// Whether the words themselves are 0, which is cheaper to ask than is_zero().
    ECBENCH_INLINE friend bool is_blank(const Element& a) {
        Block any;
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) any.words |= a.blocks[i].words;
        return is_blank(any);
    }

    ECBENCH_INLINE friend bool is_zero(const Element& a) { return is_blank(canonical(a)); }

    /// Tr(a), the sum of the few bits i for which Tr(x^i) = 1.
    ECBENCH_INLINE friend Mask trace(const Element& a) {
        return {Vector128{} - (trace_bits<0>(a).words & 1)};
    }

#if defined(ECBENCH_TWO_LANES)
    static constexpr bool kPaired = kSingle;

    ECBENCH_INLINE friend Pair<Element> operator*(const Pair<Element>& a,
                                                  const Pair<Element>& b) requires kSingle {
        if constexpr (kInlined) return multiply_pairs(a, b);
        return call_multiply_pairs(a, b);
    }

    ECBENCH_INLINE friend Pair<Element> square(const Pair<Element>& a) requires kSingle {
        return split(fold<F, kWords>(square_polynomial<kWords>(interleave(a).data())));
    }

private:
    ECBENCH_INLINE static Polynomial<BlockPair, kWords> interleave(const Pair<Element>& a) {
        Polynomial<BlockPair, kWords> both;
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) both[i] = join(a.first.blocks[i], a.second.blocks[i]);
        return both;
    }

    ECBENCH_INLINE static Pair<Element> split(const Polynomial<BlockPair, kWords>& both) {
        Pair<Element> a;
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) {
            a.first.blocks[i] = lane<0>(both[i]);
            a.second.blocks[i] = lane<1>(both[i]);
        }
        return a;
    }

    ECBENCH_INLINE static Pair<Element> multiply_pairs(const Pair<Element>& a, const Pair<Element>& b) {
        return split(
            fold<F, kWords>(multiply_polynomials<kWords>(interleave(a).data(), interleave(b).data())));
    }

    [[gnu::noinline]] static Pair<Element> call_multiply_pairs(const Pair<Element>& a,
                                                               const Pair<Element>& b) {
        return multiply_pairs(a, b);
    }
#else
    static constexpr bool kPaired = false;

private:
#endif

    [[gnu::noinline]] static Unreduced call_product(const Element& a, const Element& b) {
        return {multiply_polynomials<kWords>(a.blocks.data(), b.blocks.data())};
    }

    [[gnu::noinline]] static Element call_multiply(const Element& a, const Element& b) {
        return {fold<F, kWords>(multiply_polynomials<kWords>(a.blocks.data(), b.blocks.data()))};
    }

    [[gnu::noinline]] static Element call_square(const Element& a) {
        return reduce(square_product(a));
    }

    static constexpr Natural kTraceMask = trace_mask(F, kWords* kWordBits);

    /// Bit 0 of both words is the sum of the bits of a, from bit From up, that count towards the trace.
    template <int From>
    ECBENCH_INLINE static Block trace_bits(const Element& a) {
        constexpr int kBit = [] {
            int i = From;
            while (i < kWords * kWordBits && kTraceMask.bit(i) == 0) ++i;
            return i;
        }();
        if constexpr (kBit == kWords * kWordBits) {
            return {};
        } else {
            constexpr int kWord = kBit / kWordBits;
            const Block block = a.blocks[kWord / 2];
            return pick<kWord % 2, kWord % 2>(block, block) >> (kBit % kWordBits) ^ trace_bits<kBit + 1>(a);
        }
    }
};

}  // namespace ecbench::ECBENCH_BACKEND
