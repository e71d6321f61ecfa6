// A field on words as one lane, so that code over PrimeLanes or BinaryLanes serves it too.
#pragma once

#include "algos/base/array.hpp"
#include "algos/base/counts.hpp"
#include "algos/field/concepts.hpp"

namespace ecbench {

/// Apart from the class, whose own member of that name would hide the field's.
template <class F>
F inverse_of(const F& a) {
    return invert(a);
}

template <class F>
struct WordLanes {
    using Field = F;
    static constexpr int kCount = 1;
    using Numbers = Array<Natural, 1>;

    /// It has no floor.
    static constexpr MultiplyInstruction kInstruction = MultiplyInstruction::kNone;
    static constexpr int kProductCost = 0;
    static constexpr int kSquareCost = 0;
    static constexpr int kReductionCost = 0;

    [[gnu::noinline]] static F times(const F& a, const F& b) { return a * b; }
    static F invert(const F& a) { return inverse_of(a); }
    /// For values that are no secret.
    static const auto& variable_time_inverter() { return kVariableTimeInverter; }
    static F load(const Numbers& numbers) { return F::from(numbers[0]); }
    static void unload(Numbers& numbers, const F& a) { store(numbers[0], a); }
    ECBENCH_INLINE static Word spread(const Array<Word, 1>& words) { return words[0]; }
    ECBENCH_INLINE static auto mask_of_bit(Word word, int bit) { return F::mask(word >> bit & 1); }
};

}  // namespace ecbench
