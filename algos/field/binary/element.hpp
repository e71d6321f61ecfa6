// GF(2^m) in a polynomial basis. Everything here runs in constant time.
//
// An element fills its N = ⌈m/64⌉ words and stands for its residue modulo f. Every operation accepts any
// N words; only canonical() brings the degree below m.
#pragma once

#include <cstring>

#include "algos/field/binary/polynomial.hpp"
#include "algos/field/products.hpp"

namespace ecbench {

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
    /// Inlining gains a tenth where the reduction is short, and takes most of the time to compile.
    static constexpr bool kInlined =
        kInlinesProducts && F.is_trinomial() && sizeof(V) <= kBlocksPerRegister * sizeof(Block);
    static constexpr bool kSingle = sizeof(V) == sizeof(Block);

    Polynomial<V, kWords> blocks{};

    /// A sum of products that awaits one reduction.
    struct Unreduced {
        Columns<V, kWords> columns;

        ECBENCH_INLINE friend Unreduced operator+(Unreduced a, const Unreduced& b) {
            unrolled<2 * kWords - 1>([&](int i) ECBENCH_INLINE_LAMBDA { a.columns[i] ^= b.columns[i]; });
            return a;
        }
        ECBENCH_INLINE friend Element reduce(const Unreduced& a) { return {fold<F, kWords>(a.columns)}; }
    };

    ECBENCH_INLINE static constexpr int degree() { return kDegree; }
    ECBENCH_INLINE static Element one() { return {{pick<0, 0>(V::of(1), V{})}}; }

    /// The same in every lane. n must fit in N words.
    ECBENCH_INLINE static Element from(const Natural& n) {
        Element a;
        if constexpr (kSingle) {
            std::memcpy(static_cast<void*>(&a), &n, kWords * sizeof(Word));
        } else {
            for (int i = 0; i < kBlocks; ++i)
                a.blocks[i] = pick<0, 0>(V::of(n.words[2 * i]), V::of(n.bits_from((2 * i + 1) * kWordBits)));
        }
        return a;
    }

    [[gnu::noinline]] friend void store(Natural& n, const Element& a) {
        const Element c = canonical(a);
        std::memset(static_cast<void*>(&n), 0, sizeof n);
        std::memcpy(static_cast<void*>(&n), &c, kWords * sizeof(Word));
    }

    ECBENCH_INLINE friend Element operator+(const Element& a, const Element& b) {
        Element sum;
        unrolled<kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA { sum.blocks[i] = a.blocks[i] ^ b.blocks[i]; });
        return sum;
    }

    ECBENCH_INLINE friend Product<Element> operator*(const Element& a, const Element& b) { return {a, b}; }
    ECBENCH_INLINE friend Square<Element> square(const Element& a) { return {a}; }

    ECBENCH_INLINE static Unreduced product(const Element& a, const Element& b) {
        if constexpr (kInlined)
            return {multiply_polynomials<kWords>(a.blocks.data(), b.blocks.data())};
        else
            return call_product(a, b);
    }

    ECBENCH_INLINE static Unreduced square_product(const Element& a) {
        return {square_polynomial<kWords>(a.blocks.data())};
    }

    ECBENCH_INLINE static Element multiply(const Element& a, const Element& b) {
        if constexpr (kInlined)
            return reduce(product(a, b));
        else
            return call_multiply(a, b);
    }

    ECBENCH_INLINE static Element squared(const Element& a) {
        if constexpr (kInlined)
            return reduce(square_product(a));
        else
            return call_square(a);
    }

    /// A condition as all ones or all zeros.
    using Mask = V;

    ECBENCH_INLINE static Mask mask(Word bit) { return V::of(0 - value_barrier(bit)); }

    ECBENCH_INLINE friend Element operator&(const Element& a, Mask mask) {
        Element masked;
        unrolled<kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA { masked.blocks[i] = a.blocks[i] & mask; });
        return masked;
    }

    ECBENCH_INLINE friend Element select(Mask mask, const Element& chosen, const Element& otherwise) {
        return otherwise + ((otherwise + chosen) & mask);
    }

    ECBENCH_INLINE friend Element canonical(Element a) {
        constexpr int kTop = (kWords - 1) % 2;
        constexpr int kTopBits = kDegree % kWordBits;
        if constexpr (kTopBits == 0) return a;
        const Block excess =
            quotient_of<F, kWordBits - kTopBits>(pick<kTop, 1>(a.blocks[kBlocks - 1], Block{}) >> kTopBits);
        a.blocks[kBlocks - 1] ^= (kTop == 0 ? excess : pick<0, 0>(Block{}, excess)) << kTopBits;
        Columns<Block, kWords> tail{};
        add_tail_times<F, 0>(excess, tail, 0);
        return a + Element{words_from<0, kWords, Block>(tail)};
    }

    /// Whether the words themselves are 0, which is cheaper to ask than is_zero().
    ECBENCH_INLINE friend bool limbs_are_zero(const Element& a) {
        Block any;
        unrolled<kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA { any.words |= a.blocks[i].words; });
        return limbs_are_zero(any);
    }

    ECBENCH_INLINE friend bool is_zero(const Element& a) { return limbs_are_zero(canonical(a)); }

    /// Tr(a), the sum of the bits i for which Tr(x^i) = 1. They are few unless f has a high middle term.
    ECBENCH_INLINE friend Mask trace(const Element& a) {
        if constexpr (trace_terms() <= 12) {
            return {Vector128{} - (trace_bits<0>(a).words & 1)};
        } else {
            const Element counted = from(kTraceMask);
            Block sum;
            unrolled<kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA { sum ^= a.blocks[i] & counted.blocks[i]; });
            return mask(__builtin_parityll(sum.words[0] ^ sum.words[1]));
        }
    }

#if defined(ECBENCH_TWO_LANES)
    static constexpr bool kPaired = kSingle;

    ECBENCH_INLINE static Pair<Element> multiply_pair(const Element& a, const Element& b, const Element& c,
                                                      const Element& d) {
        if constexpr (kInlined)
            return in_two_lanes(a, b, c, d);
        else
            return call_multiply_pair(a, b, c, d);
    }

    ECBENCH_INLINE static Pair<Element> square_pair(const Element& a, const Element& b) {
        return split(fold<F, kWords>(square_polynomial<kWords>(interleave(a, b).data())));
    }

private:
    ECBENCH_INLINE static Polynomial<BlockPair, kWords> interleave(const Element& a, const Element& b) {
        Polynomial<BlockPair, kWords> both;
        unrolled<kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA { both[i] = join(a.blocks[i], b.blocks[i]); });
        return both;
    }

    ECBENCH_INLINE static Pair<Element> split(const Polynomial<BlockPair, kWords>& both) {
        Pair<Element> a;
        unrolled<kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA {
            a.first.blocks[i] = lane<0>(both[i]);
            a.second.blocks[i] = lane<1>(both[i]);
        });
        return a;
    }

    ECBENCH_INLINE static Pair<Element> in_two_lanes(const Element& a, const Element& b, const Element& c,
                                                     const Element& d) {
        return split(
            fold<F, kWords>(multiply_polynomials<kWords>(interleave(a, c).data(), interleave(b, d).data())));
    }

    [[gnu::noinline]] static Pair<Element> call_multiply_pair(const Element& a, const Element& b,
                                                              const Element& c, const Element& d) {
        return in_two_lanes(a, b, c, d);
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

    static constexpr int trace_terms() {
        int count = 0;
        for (const Word word : kTraceMask.words) count += std::popcount(word);
        return count;
    }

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

}  // namespace ecbench
