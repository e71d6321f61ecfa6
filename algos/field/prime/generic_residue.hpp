// The integers modulo any odd prime, on the Montgomery kernels. Values are below p. Constant time.
#pragma once

#include "algos/base/array.hpp"
#include "algos/base/field_spec.hpp"
#include "algos/field/prime/safegcd.hpp"
#include "algos/montgomery/kernels.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// K names the Limb, which is a word or a vector with a number in each lane, and gives the kernel for a size.
/// That kernel has at most Rows limbs.
template <class K, int Rows>
class GenericResidue {
    using Limb = typename K::Limb;
    using Limbs = Array<Limb, Rows>;

public:
    static constexpr int kCount = 8 * sizeof(Limb) / kWordBits;
    using Mask = Limb;
    using Numbers = std::array<Natural, kCount>;

    class Field {
    public:
        explicit Field(const FieldSpec& spec)
            : kernel_(K::kernel(spec.bits())),
              rows_(kernel_.layout.rows),
              bits_(kernel_.layout.limb_bits),
              mask_(~Word{0} >> (kWordBits - bits_)),
              prime_(spec.p),

              inverse_(Limb{} + (negative_inverse(spec.p.words[0]) & mask_)) {
            enter();
            p_ = plain(spec.p).limbs;
            GenericResidue power = plain(Natural{{1}});
            for (int i = 0; i < 2 * rows_ * bits_; ++i) {
                if (i == rows_ * bits_) one_ = power.limbs;
                power = power + power;
            }
            r_squared_ = power.limbs;
        }

        void enter() const { current = this; }

    private:
        friend GenericResidue;

        MontgomeryKernel kernel_;
        int rows_;
        int bits_;
        Word mask_;
        Natural prime_;

        Limb inverse_;
        Limbs p_{};
        Limbs one_{};
        Limbs r_squared_{};
    };

    Limbs limbs{};

    static bool fits(const FieldSpec& spec) { return K::kernel(spec.bits()).layout.rows <= Rows; }

    static GenericResidue one() { return {current->one_}; }
    ECBENCH_INLINE static Mask mask(Word bit) { return Limb{} - value_barrier(bit); }

    /// The same in every lane.
    static GenericResidue from(const Natural& n) { return plain(n) * GenericResidue{current->r_squared_}; }

    [[gnu::noinline]] static GenericResidue load(const Numbers& numbers) {
        GenericResidue a;
        for (int i = 0; i < current->rows_; ++i) {
            Array<Word, kCount> row;
            for (int lane = 0; lane < kCount; ++lane) row[lane] = limb_of(numbers[lane], i);
            a.limbs[i] = __builtin_bit_cast(Limb, row);
        }
        return a * GenericResidue{current->r_squared_};
    }

    [[gnu::noinline]] static void unload(Numbers& numbers, const GenericResidue& a) {
        const Limbs value = (a * plain(Natural{{1}})).limbs;
        for (int lane = 0; lane < kCount; ++lane) {
            numbers[lane] = {};
            for (int i = 0; i < current->rows_; ++i)
                numbers[lane].set_bits(i * current->bits_,
                                       __builtin_bit_cast(Array<Word, kCount>, value[i])[lane]);
        }
    }

    friend void store(Natural& n, const GenericResidue& a) {
        Numbers numbers;
        unload(numbers, a);
        n = numbers[0];
    }

    [[gnu::noinline]] GenericResidue operator+(const GenericResidue& b) const {
        GenericResidue sum;
        sum.bring_below_p(chain<1>(sum.limbs, limbs, b.limbs, ~Mask{}));
        return sum;
    }

    [[gnu::noinline]] GenericResidue operator-(const GenericResidue& b) const {
        GenericResidue difference;
        const Limb borrow = chain<-1>(difference.limbs, limbs, b.limbs, ~Mask{});
        chain<1>(difference.limbs, difference.limbs, current->p_, -borrow);
        return difference;
    }

    GenericResidue operator*(const GenericResidue& b) const {
        return product(current->kernel_.multiply, *this, b);
    }
    friend GenericResidue square(const GenericResidue& a) { return a.squared(); }

    [[gnu::noinline]] friend GenericResidue half(const GenericResidue& a) { return a.halved(); }

    friend GenericResidue select(const Mask& mask, const GenericResidue& chosen, GenericResidue otherwise) {
        for (int i = 0; i < Rows; ++i) otherwise.limbs[i] ^= (otherwise.limbs[i] ^ chosen.limbs[i]) & mask;
        return otherwise;
    }

    friend bool is_zero(const GenericResidue& a) {
        Word any = 0;
        for (const Word limb : a.limbs) any |= limb;
        return value_barrier(any) == 0;
    }
    friend bool limbs_are_zero(const GenericResidue& a) { return is_zero(a); }

    /// The inverse of 0 is 0.
    [[gnu::noinline]] GenericResidue inverse(decltype(&modular_inverse) method = modular_inverse) const {
        Numbers numbers;
        unload(numbers, *this);
        for (Natural& n : numbers) n = method(n, current->prime_);
        return load(numbers);
    }
    friend GenericResidue invert(const GenericResidue& a) { return a.inverse(); }
    friend GenericResidue invert_variable_time(const GenericResidue& a) {
        return a.inverse(modular_inverse_variable_time);
    }

private:
    static constinit inline thread_local const Field* current = nullptr;

    ECBENCH_INLINE static Word limb_of(const Natural& n, int i) {
        return n.bits_from(i * current->bits_) & current->mask_;
    }

    [[gnu::noinline]] static GenericResidue plain(const Natural& n) {
        GenericResidue a;
        for (int i = 0; i < current->rows_; ++i) a.limbs[i] = Limb{} + limb_of(n, i);
        return a;
    }

    /// out = a + Sign·(b & mask), modulo R. Returns the carry or the borrow, as 0 or 1.
    template <int Sign>
    ECBENCH_INLINE static Limb chain(Limbs& out, const Limbs& a, const Limbs& b, Mask mask) {
        if constexpr (kCount == 1) mask = __builtin_constant_p(mask) ? mask : value_barrier(mask);

        const int rows = current->rows_;
        const int bits = current->bits_;
        const Word low = current->mask_;
        // Words are full, and a vector's limbs have room above them.
        using Sum = std::conditional_t<kCount == 1, DoubleWord, Limb>;
        Limb carry{};
        for (int i = 0; i < Rows && i < rows; ++i) {
            const Sum term = Sum(b[i] & mask) + carry;
            const Sum sum = Sign > 0 ? a[i] + term : a[i] - term;
            out[i] = Limb(sum) & low;
            carry = Limb(sum >> (kCount == 1 ? kWordBits : bits)) & 1;
        }
        return carry;
    }

    /// The value, with the carry above it, is below 2p.
    ECBENCH_INLINE void bring_below_p(const Limb& carry) {
        const Limb borrow = chain<-1>(limbs, limbs, current->p_, ~Mask{});
        chain<1>(limbs, limbs, current->p_, carry - borrow);
    }

    [[gnu::noinline]] static GenericResidue product(auto kernel, const auto&... factors) {
        const auto words = [](const auto& rows) { return reinterpret_cast<const Word*>(&rows); };
        Array<Limb, MontgomeryContext::kScratchNumbers * Rows> scratch;
        GenericResidue result;
        kernel(reinterpret_cast<Word*>(&result), words(factors)...,
               {current->kernel_.layout, words(current->p_), words(current->inverse_),
                reinterpret_cast<Word*>(&scratch)});
        result.bring_below_p(Limb{});
        return result;
    }

    GenericResidue squared() const { return product(current->kernel_.square, *this); }

    GenericResidue halved() const {
        GenericResidue a;
        Limb above = chain<1>(a.limbs, limbs, current->p_, -(limbs[0] & 1));
        for (int i = current->rows_ - 1; i >= 0; --i) {
            const Limb limb = a.limbs[i];
            a.limbs[i] = limb >> 1 | above << (current->bits_ - 1);
            above = limb & 1;
        }
        return a;
    }
};

/// Calls `make` with a residue that holds the field's numbers. Up to 256 bits, a short one saves copying.
template <class K>
auto on_generic_residue(const FieldSpec& spec, auto make) {
    using Short = GenericResidue<K, K::kShortRows>;
    return Short::fits(spec) ? make(Short{}) : make(GenericResidue<K, K::kLongRows>{});
}

}  // namespace ecbench::ECBENCH_BACKEND
