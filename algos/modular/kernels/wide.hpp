// Montgomery's product for one number across the lanes. R > 4M, and values stay below 2M.
//
// Lane l holds limbs l·K to l·K + K - 1, one in each of K rows. Dividing by the radix then renames the rows,
// and only the lowest crosses lanes. That row is split as it passes, so a column sums the products of K
// steps, not of all n: 2K products of a 32-bit multiplier, which fit by the choice of limb, or 4K halves
// below 2^52.
#pragma once

#include <array>

#include "algos/modular/kernels/kernels.hpp"
#include "algos/modular/kernels/vector.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// With Rows fixed, the columns stay in registers. With 0, they are in the scratch space.
template <int Rows>
class Wide {
public:
    static void multiply(Word* out, const Word* a, const Word* b, const MontgomeryContext& context) {
        const int rows = Rows != 0 ? Rows : context.layout.rows;
        const Radix radix(context.layout.limb_bits);
        const auto* x = reinterpret_cast<const Vector*>(a);
        const auto* m = reinterpret_cast<const Vector*>(context.modulus);
        const Vector inverse = *reinterpret_cast<const Vector*>(context.inverse);
        std::array<Vector, Rows> registers;
        Vector* sum = Rows != 0 ? registers.data() : reinterpret_cast<Vector*>(context.scratch);
        each_row(0, rows, [&](int k) ECBENCH_INLINE_LAMBDA { sum[k] = Vector{}; });

        Vector lowest{};  // Row 0, which every step waits for, is always in a register.
        for (int lane = 0, left = context.layout.limbs; left > 0; ++lane, left -= rows) {
            const Word* end = b + lane + (left < rows ? left : rows) * kLanes;
            for (const Word* limb = b + lane; limb != end; limb += kLanes) {
                const Vector y = broadcast(*limb);
                const Vector column = pinned(lowest + pinned(add_low(Vector{}, x[0], y)));
                const Vector q = radix.low_product(broadcast(column[0]), inverse);
                const auto terms = [&](int k, Vector start) ECBENCH_INLINE_LAMBDA {
                    // Those without q come first, and wait for nothing.
                    const Vector early = add_high(add_low(start, x[k], y), x[k - 1], y);
                    return add_high(add_low(early, m[k], q), m[k - 1], q);
                };
                const Vector cleared = add_low(column, m[0], q);
                // A split multiplier would put four products between one step's row and the next one's.
                const auto next = [&](int k) ECBENCH_INLINE_LAMBDA {
                    return kSplit ? terms(k, Vector{}) + sum[k] : terms(k, sum[k]);
                };
                lowest = next(1) + radix.carry(cleared);
                each_row(2, rows, [&](int k) ECBENCH_INLINE_LAMBDA { sum[k - 1] = next(k); });
                const Vector top = add_high(add_high(Vector{}, x[rows - 1], y), m[rows - 1], q);
                sum[rows - 1] = top + from_lane<1>(radix.low(cleared));
            }
        }
        sum[0] = lowest;
        normalize(sum, rows, radix);
        each_row(0, rows, [&](int k) ECBENCH_INLINE_LAMBDA { reinterpret_cast<Vector*>(out)[k] = sum[k]; });
    }

private:
    template <class Visit>
    ECBENCH_INLINE static void each_row(int first, int rows, Visit visit) {
        if constexpr (Rows != 0) {
            ECBENCH_UNROLL
            for (int k = first; k < Rows; ++k) visit(k);
        } else {
            _Pragma("GCC unroll 2") for (int k = first; k < rows; ++k) visit(k);
        }
    }

    /// Adds `carry` to each lane's segment, and returns what leaves its top.
    ECBENCH_INLINE static Vector propagate(Vector* sum, int rows, const Radix& radix, Vector carry) {
        each_row(0, rows, [&](int k) ECBENCH_INLINE_LAMBDA {
            const Vector column = sum[k] + carry;
            sum[k] = radix.low(column);
            carry = radix.carry(column);
        });
        return carry;
    }

    /// The carry out of each lane, given those that make one and those that would pass one on.
    template <int Distance = 1>
    ECBENCH_INLINE static Vector look_ahead(Vector makes, Vector passes) {
        if constexpr (Distance == kLanes) {
            return makes;
        } else {
            return look_ahead<2 * Distance>(makes | (passes & from_lane<-Distance>(makes)),
                                            passes & from_lane<-Distance>(passes));
        }
    }

    ECBENCH_INLINE static void normalize(Vector* sum, int rows, const Radix& radix) {
        const Vector first = from_lane<-1>(propagate(sum, rows, radix, Vector{}));
        if constexpr (kSplit) {
            // With two rows or more, each lane now carries 0 or 1, and one that is all ones passes it on.
            const Vector makes = propagate(sum, rows, radix, first);
            Vector ones = radix.mask();
            each_row(0, rows, [&](int k) ECBENCH_INLINE_LAMBDA { ones &= sum[k]; });
            propagate(sum, rows, radix, from_lane<-1>(look_ahead(makes, radix.carry(ones + 1))));
        } else {
            // The multiplier takes 32 bits, so limbs may stay a little over: row 1 by less than 2^12.
            const Vector column = sum[0] + first;
            sum[0] = radix.low(column);
            sum[1] += radix.carry(column);
        }
    }
};

template <int Rows = 2>
auto wide_multiply(int rows) -> decltype(&Wide<0>::multiply) {
    if constexpr (Rows > 10)
        return Wide<0>::multiply;
    else
        return rows == Rows ? Wide<Rows>::multiply : wide_multiply<Rows + 1>(rows);
}

inline MontgomeryKernel wide_kernel(int bits) {
    const auto rows_for = [](int limbs) { return limbs > 2 * kLanes ? (limbs + kLanes - 1) / kLanes : 2; };
    const int limb_bits = widest_limbs(bits + 2, [&](int limbs) { return 2 * rows_for(limbs); });
    const int n = (bits + 2 + limb_bits - 1) / limb_bits;
    const int rows = rows_for(n);
    const int instructions = n * ((kSplit ? 4 : 2) * rows + 1);
    return {.layout = {.segments = kLanes, .rows = rows, .limbs = n, .limb_bits = limb_bits},
            .multiply = wide_multiply(rows),
            .floor = {kVectorMultiply, instructions, instructions}};
}

}  // namespace ecbench::ECBENCH_BACKEND
