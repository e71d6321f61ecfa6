// A prime field of up to 256 bits whose products run side by side on interleaved lanes. As in Martins and
// Sousa, sums stay in ordinary registers, and operands are interleaved for each round of products. Variable
// time.
#pragma once

#include "algos/field/prime/safegcd.hpp"
#include "algos/isa/words.hpp"
#include "algos/montgomery/operand_scanning.hpp"

namespace ecbench {

/// Montgomery's form, fully reduced. C has 32-bit limbs; with too few lanes the products take turns.
template <class C, const Natural& Prime>
struct InterleavedField {
    static constexpr int kLimbs = Prime.bit_length() / 32;
    static constexpr int kWords = Prime.bit_length() / kWordBits + 1;  ///< With room for the carry of a sum.
    using Mask = Word;

    Words<kWords> words{};

    static Mask mask(Word bit) { return 0 - bit; }
    static InterleavedField one() { return constant<1>(); }
    static InterleavedField from(const Natural& n) {
        return InterleavedField{take<kWords>(n.words.data())} * constant<2>();
    }

    friend void store(Natural& n, const InterleavedField& a) {
        n = {};
        copy_limbs<kWords>(n.words.data(), (a * InterleavedField{{1}}).words.data());
    }

    ECBENCH_INLINE friend InterleavedField operator+(InterleavedField a, const InterleavedField& b) {
        add_to<kWords>(a.words.data(), b.words);
        return a - InterleavedField{kModulus};
    }

    ECBENCH_INLINE friend InterleavedField operator-(InterleavedField a, const InterleavedField& b) {
        subtract_from<kWords>(a.words.data(), b.words);
        const Mask negative = mask(a.words[kWords - 1] >> (kWordBits - 1));
        add_to<kWords>(a.words.data(),
                       select(negative, InterleavedField{kModulus}, InterleavedField{}).words);
        return a;
    }

    friend InterleavedField operator*(const InterleavedField& a, const InterleavedField& b) {
        return side_by_side(std::array{a}, std::array{b})[0];
    }
    friend InterleavedField square(const InterleavedField& a) { return a * a; }

    template <std::size_t N>
    friend std::array<InterleavedField, N> side_by_side(const std::array<InterleavedField, N>& a,
                                                        const std::array<InterleavedField, N>& b) {
        std::array<InterleavedField, N> products;
        for (int i = 0; i < static_cast<int>(N); i += C::kLanes)
            multiply(&products[i], &a[i], &b[i], static_cast<int>(N) < C::kLanes ? N : C::kLanes);
        return products;
    }

    ECBENCH_INLINE friend InterleavedField select(Mask mask, const InterleavedField& chosen,
                                                  InterleavedField otherwise) {
        move_if<kWords>(mask, otherwise.words.data(), chosen.words.data());
        return otherwise;
    }

    friend bool is_zero(const InterleavedField& a) {
        Word any = 0;
        for (const Word word : a.words) any |= word;
        return any == 0;
    }
    friend bool limbs_are_zero(const InterleavedField& a) { return is_zero(a); }

    friend InterleavedField invert_variable_time(const InterleavedField& a) {
        Natural n;
        store(n, a);
        return from(modular_inverse_variable_time(n, Prime));
    }

private:
    static constexpr Words<kWords> kModulus = take<kWords>(Prime.words.data());

    struct alignas(kCacheLine) Interleaved {
        std::array<Word, kLimbs * C::kLanes> limbs;

        constexpr void put(int lane, const Words<kWords>& value) {
            ECBENCH_UNROLL
            for (int i = 0; i < kLimbs; ++i)
                limbs[i * C::kLanes + lane] = value[i / 2] >> (i % 2 * 32) & 0xffffffff;
        }

        static constexpr Interleaved everywhere(const Words<kWords>& value) {
            Interleaved all{};
            for (int lane = 0; lane < C::kLanes; ++lane) all.put(lane, value);
            return all;
        }
    };

    /// R^Power.
    template <int Power>
    static InterleavedField constant() {
        constexpr Natural kValue = power_of_two(Power * 32 * kLimbs, Prime);
        return {take<kWords>(kValue.words.data())};
    }

    [[gnu::noinline]] static void multiply(InterleavedField* out, const InterleavedField* a,
                                           const InterleavedField* b, int count) {
        static constexpr Interleaved kM = Interleaved::everywhere(kModulus);
        static constexpr Interleaved kInverse = Interleaved::everywhere({negative_inverse(kModulus[0])});
        Interleaved x{};
        Interleaved y{};
        for (int lane = 0; lane < count; ++lane) {
            x.put(lane, a[lane].words);
            y.put(lane, b[lane].words);
        }
        const MontgomeryContext context{
            .layout = {.subtract = true}, .modulus = kM.limbs.data(), .inverse = kInverse.limbs.data()};
        OperandScanning<C, kLimbs>::template multiply<MontgomeryMethod::kFios2>(
            x.limbs.data(), x.limbs.data(), y.limbs.data(), context);
        for (int lane = 0; lane < count; ++lane) {
            InterleavedField product;
            ECBENCH_UNROLL
            for (int i = 0; i < kLimbs; ++i)
                product.words[i / 2] |= x.limbs[i * C::kLanes + lane] << (i % 2 * 32);
            out[lane] = product - InterleavedField{kModulus};  // It is below R, which is below 2p.
        }
    }
};

}  // namespace ecbench
