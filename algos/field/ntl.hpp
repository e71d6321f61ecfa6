// NTL's GF(2)[x]/f as a field for our formulas.
//
// Elements are plain words that pass through NTL objects which live as long as the field. NTL's own
// operators would allocate a temporary for each result, and its GF2E would look up the modulus each time.
#pragma once

#include <NTL/GF2X.h>

#include <algorithm>

#include "algos/base/field_spec.hpp"
#include "algos/field/products.hpp"

namespace ecbench {

class NtlElement {
public:
    /// Arithmetic happens in the field that this thread last entered.
    class Field {
    public:
        explicit Field(const FieldSpec& spec) : words_(words_for(spec.modulus.degree)) {
            NTL::GF2X f;
            const Natural bits = spec.modulus.polynomial();
            for (int i = 0; i <= spec.modulus.degree; ++i)
                NTL::SetCoeff(f, i, static_cast<long>(bits.bit(i)));
            NTL::build(modulus_, f);
        }

        void enter() { current = this; }
        const NTL::GF2XModulus& modulus() const { return modulus_; }

    private:
        friend NtlElement;

        const NTL::GF2X& load(int operand, const NtlElement& a) {
            NTL::GF2X& polynomial = operands_.at(operand);
            polynomial.xrep.SetLength(words_);
            std::copy_n(a.value_.words.begin(), words_, polynomial.xrep.elts());
            polynomial.normalize();
            return polynomial;
        }

        NtlElement result() const {
            NtlElement a;
            std::copy_n(result_.xrep.elts(), result_.xrep.length(), a.value_.words.begin());
            return a;
        }

        int words_;

        NTL::GF2XModulus modulus_;
        std::array<NTL::GF2X, 2> operands_;
        NTL::GF2X result_;
    };

    using Mask = Word;
    static constexpr bool kPaired = false;

    static Mask mask(Word bit) { return 0 - bit; }

    static NtlElement one() { return from(Natural{{1}}); }
    static NtlElement from(const Natural& n) {
        NtlElement a;
        a.value_ = n;
        return a;
    }

    friend void store(Natural& n, const NtlElement& a) { n = a.value_; }
    friend bool is_zero(const NtlElement& a) { return a.value_ == Natural{}; }

    friend NtlElement operator+(NtlElement a, const NtlElement& b) {
        for (int i = 0; i < Natural::kWords; ++i) a.value_.words[i] ^= b.value_.words[i];
        return a;
    }

    friend const NtlElement& select(Mask mask, const NtlElement& chosen, const NtlElement& otherwise) {
        return mask != 0 ? chosen : otherwise;
    }

    friend NtlElement operator&(NtlElement a, Mask mask) {
        for (Word& word : a.value_.words) word &= mask;
        return a;
    }

    friend Product<NtlElement> operator*(const NtlElement& a, const NtlElement& b) { return {a, b}; }
    friend Square<NtlElement> square(const NtlElement& a) { return {a}; }

    static NtlElement multiply(const NtlElement& a, const NtlElement& b) {
        Field& f = *current;
        NTL::MulMod(f.result_, f.load(0, a), f.load(1, b), f.modulus_);
        return f.result();
    }

    static NtlElement squared(const NtlElement& a) {
        Field& f = *current;
        NTL::SqrMod(f.result_, f.load(0, a), f.modulus_);
        return f.result();
    }

    friend NtlElement invert(const NtlElement& a) { return is_zero(a) ? a : a.inverse(); }
    static NtlElement square_product(const NtlElement& a) { return squared(a); }
    static NtlElement product(const NtlElement& a, const NtlElement& b) { return a * b; }
    friend NtlElement reduce(const NtlElement& a) { return a; }

    friend bool limbs_are_zero(const NtlElement& a) { return is_zero(a); }
    friend Mask trace(const NtlElement& a) { return a.trace_mask(); }

    // NTL has neither of these two, so they follow the definitions. They serve counting and are never timed.
    friend NtlElement square_root(NtlElement a) {
        for (long i = 1; i < degree(); ++i) a = squared(a);
        return a;
    }

    friend NtlElement half_trace(const NtlElement& c) {
        NtlElement z = c;
        for (long i = 0; i < degree() / 2; ++i) z = squared(squared(z)) + c;
        return z;
    }

private:
    static long degree() { return NTL::deg(current->modulus_); }

    Mask trace_mask() const {
        return mask(NTL::IsOne(NTL::TraceMod(current->load(0, *this), current->modulus_)));
    }

    NtlElement inverse() const {
        Field& f = *current;
        NTL::InvMod(f.result_, f.load(0, *this), f.modulus_);
        return f.result();
    }

    static inline thread_local Field* current = nullptr;

    Natural value_;
};

}  // namespace ecbench
