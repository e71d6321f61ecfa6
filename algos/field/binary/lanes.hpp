// A binary field in the lanes of V: the ways in and out, and inversion. All is constant time.
#pragma once

#include "algos/base/counts.hpp"
#include "algos/field/binary/inversion.hpp"
#include "algos/field/binary/quad.hpp"
#include "algos/field/concepts.hpp"

namespace ecbench {

template <BinaryModulus F, class V>
struct BinaryLanes {
    using Single = Element<F>;
    using Field = Element<F, V>;
    using Register = V;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a register may be one block.
    static constexpr int kCount = sizeof(Register) / sizeof(Block);
    using Numbers = std::array<Natural, kCount>;
    using Blocks = Array<Block, kCount>;

    static constexpr MultiplyInstruction kInstruction =
        !kHardwareMultiply        ? MultiplyInstruction::kNone
        : kBlocksPerRegister == 4 ? MultiplyInstruction::kVpclmulqdq
        : kBlocksPerRegister == 2 ? MultiplyInstruction::kVpclmulqdq256
                                  : MultiplyInstruction::kPclmulqdq;
    static constexpr int kProductCost = word_products(Single::kWords) * kCount / kBlocksPerRegister;
    static constexpr int kSquareCost = Single::kWords * kCount / kBlocksPerRegister;
    static constexpr int kReductionCost = 0;

    [[gnu::noinline]] static Field times(const Field& a, const Field& b) { return a * b; }

    ECBENCH_INLINE static Field join(const Array<Single, kCount>& singles) {
        Field a;
        unrolled<Field::kBlocks>([&](int i) ECBENCH_INLINE_LAMBDA {
            Blocks blocks;
            unrolled<kCount>([&](int lane) ECBENCH_INLINE_LAMBDA { blocks[lane] = singles[lane].blocks[i]; });
            a.blocks[i] = __builtin_bit_cast(Register, blocks);
        });
        return a;
    }

    [[gnu::noinline]] static Field load(const Numbers& n) {
        Array<Single, kCount> singles;
        for (int lane = 0; lane < kCount; ++lane) singles[lane] = Single::from(n[lane]);
        return join(singles);
    }

    [[gnu::noinline]] static void unload(Numbers& numbers, const Field& a) {
        for (int lane = 0; lane < kCount; ++lane) {
            Single single;
            for (int i = 0; i < Field::kBlocks; ++i)
                single.blocks[i] = __builtin_bit_cast(Blocks, a.blocks[i])[lane];
            store(numbers[lane], single);
        }
    }

    static Field invert(const Field& a) { return ecbench::invert(a); }

    ECBENCH_INLINE static Register spread(const Array<Word, kCount>& words) {
        Blocks blocks;
        unrolled<kCount>([&](int lane) ECBENCH_INLINE_LAMBDA { blocks[lane] = Block::of(words[lane]); });
        return __builtin_bit_cast(Register, blocks);
    }
    /// All ones in the lanes whose word has that bit.
    ECBENCH_INLINE static Register mask_of_bit(const Register& words, int bit) {
        return -(words >> bit & Register::of(value_barrier(1)));
    }
};

/// Lane i takes lane I of a, or lane I - 4 of b.
template <int... I, BinaryElement E>
ECBENCH_INLINE E pick_lanes(E a, const E& b) {
    unrolled<E::kBlocks>(
        [&](int i) ECBENCH_INLINE_LAMBDA { a.blocks[i] = pick_lanes<I...>(a.blocks[i], b.blocks[i]); });
    return a;
}

}  // namespace ecbench
