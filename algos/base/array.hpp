#pragma once

#include <cstddef>

#include "algos/base/inline.hpp"

namespace ecbench {

/// In place of std::array, for the kernels. GCC inlines no ordinary function into an always-inline one until
/// that has been copied into its last caller. With std::array a formula then holds thousands of calls of
/// operator[], and takes a time to compile that grows with the square of their number.
template <class T, std::size_t N>
struct Array {  // NOLINT(bugprone-reserved-identifier): the loop variable of its implicit assignment.
    T items[N > 0 ? N : 1];  // NOLINT(modernize-avoid-c-arrays)

    ECBENCH_INLINE constexpr T& operator[](std::size_t i) { return items[i]; }
    ECBENCH_INLINE constexpr const T& operator[](std::size_t i) const { return items[i]; }
    ECBENCH_INLINE constexpr const T& back() const { return items[N - 1]; }
    ECBENCH_INLINE constexpr T& back() { return items[N - 1]; }
    ECBENCH_INLINE constexpr T* data() { return items; }
    ECBENCH_INLINE constexpr const T* data() const { return items; }
    ECBENCH_INLINE constexpr T* begin() { return items; }
    ECBENCH_INLINE constexpr const T* begin() const { return items; }
    ECBENCH_INLINE constexpr T* end() { return items + N; }
    ECBENCH_INLINE constexpr const T* end() const { return items + N; }
    ECBENCH_INLINE static constexpr std::size_t size() { return N; }
};

}  // namespace ecbench
