// How the formulas serve a curve that has no code of its own.
//
// They are written for the a of NIST's curves: -3 modulo a prime, and 1 over GF(2^m). A run-time field is
// made from a curve, and knows by how much that curve's a exceeds this. For any other field, all of this file
// compiles to nothing.
#pragma once

#include "algos/curve/curve.hpp"
#include "algos/field/inline.hpp"

namespace ecbench {

/// Its arithmetic happens in the F::Field that the thread last entered.
template <class F>
concept RunTimeField = requires {
    F::has_excess();
};

/// The member through which a group or a ladder enters its field. It comes before any member that computes.
template <class F>
struct FieldOf {
    ECBENCH_INLINE explicit FieldOf(const Curve& /*curve*/) {}
    ECBENCH_INLINE void enter() const {}
};

template <RunTimeField F>
struct FieldOf<F> {
    explicit FieldOf(const Curve& curve) : field(curve) { enter(); }
    void enter() const { field.enter(); }

    mutable typename F::Field field;
};

/// value + excess·factor(). A curve with the usual a pays for no product.
template <class F, class Value>
ECBENCH_INLINE Value plus_excess(const Value& value, auto factor) {
    if constexpr (RunTimeField<F>) {
        if (F::has_excess()) return value + F::excess() * factor();
    }
    return value;
}

template <class F, class Value>
ECBENCH_INLINE Value plus_excess(const Value& value) {
    if constexpr (RunTimeField<F>) return value + F::excess();
    return value;
}

}  // namespace ecbench
