// A field that counts what the formulas ask of it, and leaves the arithmetic to the field F.
// Each function exists only if the formulas call it, so this serves binary and prime fields alike.
#pragma once

#include "algos/base/counts.hpp"
#include "algos/field/products.hpp"
#include "algos/field/word_lanes.hpp"

namespace ecbench {

template <class F>
struct Counted {
    using Field = typename F::Field;
    using Mask = typename F::Mask;
    static constexpr bool kPaired = false;
    static constexpr bool kSmallProducts = false;

    F value{};

    struct Unreduced {
        F value;

        friend Unreduced operator+(const Unreduced& a, const Unreduced& b) { return {a.value + b.value}; }
        friend Counted reduce(const Unreduced& a) { return after(Count::kReduce, a.value); }
    };

    static Counted after(Count what, const F& result) {
        ++performed[what];
        return {result};
    }

    static Mask mask(Word bit) { return F::mask(bit); }

    static Counted one() { return {F::one()}; }
    static Counted from(const Natural& n) { return {F::from(n)}; }

    static Unreduced product(const Counted& a, const Counted& b) {
        return {after(Count::kMultiply, a.value * b.value).value};
    }
    static Unreduced square_product(const Counted& a) {
        return {after(Count::kSquare, square(a.value)).value};
    }
    static Counted multiply(const Counted& a, const Counted& b) { return reduce(product(a, b)); }
    static Counted squared(const Counted& a) { return reduce(square_product(a)); }

    /// Only the formulas of binary curves take products that are still to be computed.
    template <class Pending>
    using Result = std::conditional_t<BinaryField<F>, Pending, Counted>;

    friend Result<Product<Counted>> operator*(const Counted& a, const Counted& b) {
        return Product<Counted>{a, b};
    }
    friend Result<Square<Counted>> square(const Counted& a) { return Square<Counted>{a}; }
    friend Counted invert(const Counted& a) { return after(Count::kInvert, invert(a.value)); }
    friend Counted square_root(const Counted& a) { return after(Count::kSquareRoot, square_root(a.value)); }
    friend Counted half_trace(const Counted& a) { return after(Count::kHalfTrace, half_trace(a.value)); }

    friend Counted operator+(const Counted& a, const Counted& b) { return {a.value + b.value}; }
    friend Counted operator-(const Counted& a, const Counted& b) { return {a.value - b.value}; }
    friend Counted operator&(const Counted& a, Mask mask) requires BinaryField<F> { return {a.value & mask}; }
    friend Counted half(const Counted& a) { return {half(a.value)}; }
    friend Counted select(Mask mask, const Counted& a, const Counted& b) {
        return {select(mask, a.value, b.value)};
    }
    friend Mask trace(const Counted& a) { return trace(a.value); }
    friend bool is_zero(const Counted& a) { return is_zero(a.value); }
    friend bool limbs_are_zero(const Counted& a) { return limbs_are_zero(a.value); }
    friend void store(Natural& n, const Counted& a) { store(n, a.value); }
};

template <class F>
struct CountedWords : WordLanes<Counted<F>> {
    static constexpr auto kHalfTrace = [](const auto& a) { return half_trace(a); };

    static const auto& variable_time_inverter() { return kInverter; }
    static const auto& half_traces() { return kHalfTrace; }
};

}  // namespace ecbench
