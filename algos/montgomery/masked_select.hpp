// Reads a table in constant time: every entry is loaded, and a mask keeps one for each lane.
#pragma once

#include "algos/base/array.hpp"
#include "algos/isa/vector.hpp"
#include "algos/montgomery/kernels.hpp"

namespace ecbench {

/// The same Lines cache lines of every entry.
template <int Lines>
ECBENCH_INLINE void select_lines(Word* out, const Word* table, int entries, int words, const Word* digits) {
    constexpr int kInLine = kLineWords / kLanes;
    Array<Vector, kInLine> distances;
    Array<Vector, Lines * kInLine> chosen{};
    ECBENCH_UNROLL
    for (int i = 0; i < kInLine; ++i) distances[i] = reinterpret_cast<const Vector*>(digits)[i];
    for (int entry = 0; entry < entries; ++entry, table += words) {
        ECBENCH_UNROLL
        for (int i = 0; i < kInLine; ++i) {
            const Vector mask = value_barrier(Vector(distances[i] == Vector{}));
            distances[i] -= 1;
            ECBENCH_UNROLL
            for (int k = i; k < Lines * kInLine; k += kInLine)
                chosen[k] |= reinterpret_cast<const Vector*>(table)[k] & mask;
        }
    }
    ECBENCH_UNROLL
    for (int k = 0; k < Lines * kInLine; ++k) reinterpret_cast<Vector*>(out)[k] = chosen[k];
}

/// As LaneKernels::select. Lines is how many fit the registers.
template <int Lines = kHasVectors ? kLanes : 1>
void select_pieces(Word* out, const Word* table, int entries, int words, const Word* digits, int done = 0) {
    for (; done + Lines * kLineWords <= words; done += Lines * kLineWords)
        select_lines<Lines>(out + done, table + done, entries, words, digits);
    if constexpr (Lines > 1) select_pieces<Lines / 2>(out, table, entries, words, digits, done);
}

/// LaneKernels::select.
inline void masked_select(Word* out, const Word* table, int entries, int words, const Word* digits) {
    select_pieces(out, table, entries, words, digits);
}

}  // namespace ecbench
