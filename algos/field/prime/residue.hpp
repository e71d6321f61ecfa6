// An element of a prime field R, with operators. Constant time, except invert_variable_time().
//
// Where R lets sums grow, the type carries the bound: + and - raise the Magnitude, products need it to be at
// most R::kMaxMagnitude and return it to 1, and so does converting to Residue<R>. A formula that could
// overflow does not compile. Checked builds also assert the bound on each value.
#pragma once

#include <cstdlib>

#include "algos/field/prime/safegcd.hpp"
#include "algos/isa/words.hpp"

namespace ecbench {

template <class R>
struct ResidueProduct;

/// That power of Montgomery's factor, which is 1 for a field that is not in Montgomery form.
template <class R, int Power>
inline constexpr auto kMontgomeryFactor =
    R::unpack(power_of_two(R::kMontgomery ? Power* R::kLimbs* kWordBits : 0, R::kPrime));

template <class R, int Magnitude = 1>
struct Residue {
    static_assert(Magnitude <= R::kMaxMagnitude);
    using Limbs = typename R::Limbs;
    using Mask = Word;
    static constexpr bool kSmallProducts = R::kSmallProducts;

    /// Where the words have no spare bits, a sum wraps at the largest magnitude.
    template <int Bound>
    using Within = Residue<R, (R::kMaxMagnitude <= 2 && Bound > R::kMaxMagnitude ? R::kMaxMagnitude : Bound)>;

    Limbs limbs{};

    Residue() = default;

    ECBENCH_INLINE explicit Residue(const Limbs& value) : limbs(take<R::kLimbs>(value.data())) { check(); }

    template <int Larger>
    requires(Larger > Magnitude) ECBENCH_INLINE Residue(const Residue<R, Larger>& a)
        : Residue(R::carry(a.limbs)) {}

    ECBENCH_INLINE static Residue one() { return Residue(kMontgomeryFactor<R, 1>); }

    /// n is below p.
    [[gnu::noinline]] static Residue from(const Natural& n) {
        return Residue(R::kMontgomery ? Residue<R>::call_multiply(R::unpack(n), kMontgomeryFactor<R, 2>).limbs
                                      : R::unpack(n));
    }

    [[gnu::noinline]] friend void store(Natural& n, const Residue& a) {
        n = R::pack(R::canonical(R::kMontgomery ? Residue<R>::call_multiply(a.limbs, {1}).limbs : a.limbs));
    }

    ECBENCH_INLINE static Mask mask(Word bit) { return value_barrier(0 - bit); }

    template <int Other>
    ECBENCH_INLINE auto operator+(const Residue<R, Other>& b) const {
        if constexpr (!R::kShortSums)
            return Within<Magnitude + Other>(R::add(limbs, b.limbs));
        else if constexpr (Magnitude + Other == 2)
            return Residue<R, 2>(R::short_sum(limbs, b.limbs));
        else
            return Residue<R>(R::add(limbs, b.limbs));
    }

    template <int Other>
    ECBENCH_INLINE auto operator-(const Residue<R, Other>& b) const {
        return Within<Magnitude + Other + 1>(R::template subtract<Other>(limbs, b.limbs));
    }

    template <int Other>
    ECBENCH_INLINE auto operator*(const Residue<R, Other>& b) const {
        if constexpr (!kInlined)
            return Residue<R>::call_multiply(limbs, b.limbs);
        else if constexpr (R::kLazy)
            return ResidueProduct<R>{multiply_integers<R::kLimbs>(limbs.data(), b.limbs.data())};
        else
            return Residue<R>(R::multiply(limbs, b.limbs));
    }

    ECBENCH_INLINE friend auto square(const Residue& a) {
        if constexpr (!kInlined)
            return Residue<R>::call_square(a.limbs);
        else if constexpr (R::kLazy)
            return ResidueProduct<R>{square_integer<R::kLimbs>(a.limbs.data())};
        else
            return Residue<R>(R::square(a.limbs));
    }

    /// Only with kSmallProducts. C is below 2^17.
    template <Word C>
    ECBENCH_INLINE auto times_small_plus(const Residue<R>& b) const {
        return Within<2>(R::template times_small_plus<C>(limbs, b.limbs));
    }

    ECBENCH_INLINE friend const Residue& reduced(const Residue& a) { return a; }

    ECBENCH_INLINE friend auto half(const Residue& a) {
        return Within<(Magnitude + 3) / 2>(R::half(a.limbs));
    }

    /// `chosen` if the mask is all ones.
    ECBENCH_INLINE friend Residue select(Mask mask, const Residue& chosen, const Residue& otherwise) {
        Limbs result = take<R::kLimbs>(otherwise.limbs.data());
        move_if<R::kLimbs>(mask, result.data(), chosen.limbs.data());
        return Residue(result);
    }

    /// Whether the limbs themselves are 0, which is cheaper to ask than is_zero().
    ECBENCH_INLINE friend bool limbs_are_zero(const Residue& a) {
        Word any = 0;
        unrolled<R::kLimbs>([&](int i) ECBENCH_INLINE_LAMBDA { any |= a.limbs[i]; });
        return value_barrier(any) == 0;
    }

    ECBENCH_INLINE friend bool is_zero(const Residue& a) {
        return limbs_are_zero(Residue<R>(R::canonical(a.limbs)));
    }

    /// The inverse of 0 is 0.
    friend Residue<R> invert(const Residue& a) { return a.inverse(modular_inverse); }
    friend Residue<R> invert_variable_time(const Residue& a) {
        return a.inverse(modular_inverse_variable_time);
    }

    [[gnu::noinline]] static Residue call_multiply(const Limbs& a, const Limbs& b) {
        return Residue(R::multiply(a, b));
    }
    [[gnu::noinline]] static Residue call_square(const Limbs& a) { return Residue(R::square(a)); }

private:
#if defined(ECBENCH_CHECKED)
    static constexpr bool kInlined = false;
#else
    static constexpr bool kInlined = kAssembly && R::kInlined;
#endif

    ECBENCH_INLINE void check() const {
#if defined(ECBENCH_CHECKED)
        if (!R::within(limbs, Magnitude)) std::abort();
#endif
    }

    [[gnu::noinline]] Residue<R> inverse(Natural (*method)(const Natural&, const Natural&)) const {
        Natural n;
        store(n, *this);
        return Residue<R>::from(method(n, R::kPrime));
    }
};

/// A product that awaits its reduction, which the difference of two can share.
template <class R>
struct ResidueProduct {
    using ProductOf = R;

    typename R::Product words;

    ECBENCH_INLINE operator Residue<R>() const { return Residue<R>(R::reduce(words)); }
    ECBENCH_INLINE friend Residue<R> reduced(const ResidueProduct& a) { return a; }
    ECBENCH_INLINE friend Residue<R> operator-(const ResidueProduct& a, const ResidueProduct& b) {
        return ResidueProduct{R::subtract_products(a.words, b.words)};
    }
};

template <class A, class B>
concept HasResidueProduct = requires {
    typename A::ProductOf;
}
|| requires {
    typename B::ProductOf;
};

template <class A, class B>
requires HasResidueProduct<A, B> ECBENCH_INLINE auto operator+(const A& a, const B& b) {
    return reduced(a) + reduced(b);
}

template <class A, class B>
requires HasResidueProduct<A, B> ECBENCH_INLINE auto operator-(const A& a, const B& b) {
    return reduced(a) - reduced(b);
}

template <class A, class B>
requires HasResidueProduct<A, B> ECBENCH_INLINE auto operator*(const A& a, const B& b) {
    return reduced(a) * reduced(b);
}

}  // namespace ecbench
