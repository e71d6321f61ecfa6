// Between the host's words and a record's limbs.
#pragma once

#include <cstring>

#include "algos/modular/long_words.hpp"

namespace ecbench {

/// Writes `count` limbs, and returns their end.
inline std::uint32_t* pack_limbs(std::uint32_t* limbs, int count, int limb_bits, WordSpan value) {
    if (limb_bits == 32) {
        const std::size_t copied = std::min<std::size_t>(count, 2 * value.size());
        if (copied > 0) std::memcpy(limbs, value.data(), copied * sizeof *limbs);
        std::fill(limbs + copied, limbs + count, 0);
    } else {
        for (int i = 0; i < count; ++i) limbs[i] = bits_at(value, i * limb_bits, limb_bits);
    }
    return limbs + count;
}

/// The value must fit.
inline void unpack_limbs(std::span<Word> value, const std::uint32_t* limbs, int count, int limb_bits) {
    std::fill(value.begin(), value.end(), 0);
    if (limb_bits == 32)
        return void(std::memcpy(value.data(), limbs, std::min(count * sizeof *limbs, value.size_bytes())));
    for (std::size_t i = 0, position = 0; i < static_cast<std::size_t>(count); ++i, position += limb_bits) {
        const DoubleWord shifted = DoubleWord{limbs[i]} << position % kWordBits;
        for (const std::size_t half : {0, 1}) {
            const std::size_t word = position / kWordBits + half;
            if (word < value.size()) value[word] |= static_cast<Word>(shifted >> half * kWordBits);
        }
    }
}

}  // namespace ecbench
