// Byte strings, and the integers that standards write in them. No branch depends on a value.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "algos/base/natural.hpp"

namespace ecbench {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

static_assert(std::endian::native == std::endian::little);

/// The words have room for the bytes.
inline void load_big_endian(std::span<Word> words, ByteSpan bytes) {
    for (Word& word : words) {
        const std::size_t count = std::min(sizeof word, bytes.size());
        word = 0;
        if (count == sizeof word) {
            std::memcpy(&word, bytes.last(count).data(), sizeof word);
            word = __builtin_bswap64(word);
        } else {
            for (const std::uint8_t byte : bytes) word = word << 8 | byte;
        }
        bytes = bytes.first(bytes.size() - count);
    }
}

/// The words fill the bytes.
inline void store_big_endian(std::span<std::uint8_t> bytes, std::span<const Word> words) {
    for (; bytes.size() >= sizeof(Word);
         bytes = bytes.first(bytes.size() - sizeof(Word)), words = words.subspan(1)) {
        const Word swapped = __builtin_bswap64(words.front());
        std::memcpy(bytes.last(sizeof swapped).data(), &swapped, sizeof swapped);
    }
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[bytes.size() - 1 - i] = static_cast<std::uint8_t>(words.front() >> 8 * i);
}

inline Natural big_endian(ByteSpan bytes) {
    Natural n;
    load_big_endian(n.words, bytes);
    return n;
}

inline Natural little_endian(ByteSpan bytes) {
    Natural n;
    std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(n.words.data()));
    return n;
}

/// The first bytes of n in little-endian order.
inline ByteSpan low_bytes(const Natural& n, std::size_t count) {
    return {reinterpret_cast<const std::uint8_t*>(n.words.data()), count};
}

constexpr std::size_t bytes_for(int bits) {
    return static_cast<std::size_t>(bits + 7) / 8;
}

}  // namespace ecbench
