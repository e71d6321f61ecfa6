// Full limbs in interleaved lanes, for the carry chains: Figure 9 of Martins and Sousa.
#pragma once

#include "algos/base/array.hpp"
#include "algos/isa/vector.hpp"
#include "algos/montgomery/carry_chains.hpp"

namespace ecbench {

/// One limb of each of Registers·kLanes numbers. The paper's four lanes of 128 bits are two registers once
/// each limb has room for its product, and the two carry chains hide each other's latency.
template <int Registers>
struct VectorDigit {
    struct Limb {
        Array<Vector, Registers> parts;

        ECBENCH_INLINE Limb operator&(const Limb& b) const {
            return each([](Vector x, Vector y) ECBENCH_INLINE_LAMBDA { return x & y; }, *this, b);
        }
        ECBENCH_INLINE Limb operator^(const Limb& b) const {
            return each([](Vector x, Vector y) ECBENCH_INLINE_LAMBDA { return x ^ y; }, *this, b);
        }
        ECBENCH_INLINE Limb operator-(const Limb& b) const {
            return each([](Vector x, Vector y) ECBENCH_INLINE_LAMBDA { return x - y; }, *this, b);
        }
    };

    static constexpr int kBits = kHas52BitMultiply ? kIfmaBits : 32;
    static constexpr int kLanes = Registers * ecbench::kLanes;
    static constexpr MultiplyInstruction kInstruction = kVectorMultiply;
    static constexpr int kInstructions = Registers * (kHas52BitMultiply ? 2 : 1);
    static constexpr int kLowInstructions = Registers;

    ECBENCH_INLINE static Limb of(Word w) {
        return each([w]() ECBENCH_INLINE_LAMBDA { return broadcast(w); });
    }

    ECBENCH_INLINE static Limb low_product(const Limb& a, const Limb& b) {
        return each([](Vector x, Vector y) ECBENCH_INLINE_LAMBDA { return add_low(Vector{}, x, y) & kMask; },
                    a, b);
    }

    ECBENCH_INLINE static Limb add(const Limb& a, const Limb& b, Limb& carry) {
        return each([](Vector x, Vector y, Vector& c) ECBENCH_INLINE_LAMBDA { return split(x + y, c); }, a, b,
                    carry);
    }

    ECBENCH_INLINE static Limb multiply_add(const Limb& a, const Limb& b, const Limb& t, Limb& carry) {
        const auto one = [](Vector x, Vector y, Vector z, Vector& c) ECBENCH_INLINE_LAMBDA {
            const Vector low = split(add_low(z, x, y), c);
            if constexpr (kHas52BitMultiply) c += value_barrier(add_high(Vector{}, x, y));
            return low;
        };
        return each(one, a, b, t, carry);
    }

private:
    static constexpr Word kMask = kLimbMask<kBits>;

    ECBENCH_INLINE static Vector split(Vector sum, Vector& carry) {
        sum += carry;
        carry = sum >> kBits;
        return sum & kMask;
    }

    template <class Function, class... Limbs>
    ECBENCH_INLINE static Limb each(Function function, Limbs&... limbs) {
        Limb result;
        ECBENCH_UNROLL
        for (int i = 0; i < Registers; ++i) result.parts[i] = function(limbs.parts[i]...);
        return result;
    }
};

}  // namespace ecbench
