// A GF(2)-linear map into a field, as tables. The input chooses the addresses read: variable time.
#pragma once

#include <cstring>

#include "algos/base/array.hpp"
#include "algos/base/buffer.hpp"
#include "algos/field/binary/block.hpp"

namespace ecbench {

/// Maps InputBits bits, read Width at a time, to an element of E.
template <class E, int InputBits, int Width>
class LinearMap {
public:
    /// image(i) is the value at the input whose only set bit is i. It is called for i = 0, 1, 2, ...
    template <class Image>
    explicit LinearMap(Image image) : rows_(kDigits * kRadix) {
        for (int i = 0; i < InputBits; ++i) {
            Row basis;
            const E value = image(i);
            std::memcpy(static_cast<void*>(&basis), &value, sizeof value);
            Row* table = &rows_[i / Width * kRadix];
            const int bit = 1 << (i % Width);
            for (int low = 0; low < bit; ++low) {
                table[bit + low] = table[low];
                table[bit + low] ^= basis;
            }
        }
    }

    ECBENCH_INLINE E operator()(const Block* input) const {
        Row sum;
        // From the top, because the half-trace knows the high bits of its input first.
        ECBENCH_UNROLL
        for (int word = words_for(InputBits) - 1; word >= 0; --word) add_word(sum, input, word);
        return sum.element();
    }

    /// The same in a loop, for where the size of the code matters more.
    E in_a_loop(const Block* input) const {
        Row sum;
        for (int word = 0; word < words_for(InputBits); ++word) add_word(sum, input, word);
        return sum.element();
    }

private:
    static_assert(kWordBits % Width == 0 && InputBits % Width == 0);
    static constexpr int kDigits = InputBits / Width;
    static constexpr int kRadix = 1 << Width;

    /// An element in the widest registers that do not lower the clock.
    struct alignas(sizeof(E) % 64 == 0 ? 64 : 32) Row {
#if defined(__AVX2__)
        using Part = BlockPair;
#else
        using Part = Block;
#endif
        static constexpr int kParts = (sizeof(E) + sizeof(Part) - 1) / sizeof(Part);
        Array<Part, kParts> parts{};

        ECBENCH_INLINE void operator^=(const Row& other) {
            ECBENCH_UNROLL
            for (int i = 0; i < kParts; ++i) parts[i] ^= other.parts[i];
        }

        ECBENCH_INLINE E element() const {
            E value;
            ECBENCH_UNROLL
            for (int i = 0; i < E::kBlocks; ++i) {
#if defined(__AVX2__)
                value.blocks[i] = i % 2 == 0 ? lane<0>(parts[i / 2]) : lane<1>(parts[i / 2]);
#else
                value.blocks[i] = parts[i];
#endif
            }
            return value;
        }
    };

    ECBENCH_INLINE void add_word(Row& sum, const Block* input, int word) const {
        constexpr int kInWord = kWordBits / Width;
        const Row* rows = rows_.data() + word * kInWord * kRadix;
        const Word bits = input[word / 2].words[word % 2];
        unrolled_down<kInWord>([&](int i) ECBENCH_INLINE_LAMBDA {
            if (kDigits % kInWord == 0 || word * kInWord + i < kDigits)
                sum ^= rows[i * kRadix + (bits >> i * Width) % kRadix];
        });
    }

    Buffer<Row> rows_;
};

}  // namespace ecbench
