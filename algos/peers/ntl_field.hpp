// NTL's GF(2)[x]/f as a field for our formulas.
//
// Elements are plain words that pass through NTL objects which live as long as the field. NTL's own
// operators would allocate a temporary for each result, and its GF2E would look up the modulus each time.
#pragma once

#include <NTL/GF2X.h>

#include <algorithm>

#include "algos/curve/curve.hpp"

namespace ecbench {

class NtlElement {
public:
    /// Arithmetic happens in the field that this thread last entered.
    class Field {
    public:
        explicit Field(const BinaryModulus& modulus) : words_(words_for(modulus.degree)) {
            NTL::GF2X f;
            const Natural bits = modulus.polynomial();
            for (int i = 0; i <= modulus.degree; ++i) NTL::SetCoeff(f, i, static_cast<long>(bits.bit(i)));
            NTL::build(modulus_, f);
        }

        void enter() { current = this; }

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

    friend NtlElement operator&(NtlElement a, Mask mask) {
        for (Word& word : a.value_.words) word &= mask;
        return a;
    }

    NtlElement operator*(const NtlElement& b) const {
        Field& f = *current;
        NTL::MulMod(f.result_, f.load(0, *this), f.load(1, b), f.modulus_);
        return f.result();
    }

    friend NtlElement square(const NtlElement& a) { return a.squared(); }
    friend NtlElement invert(const NtlElement& a) { return is_zero(a) ? a : a.inverse(); }
    friend NtlElement product(const NtlElement& a, const NtlElement& b) { return a * b; }
    friend NtlElement reduce(const NtlElement& a) { return a; }

private:
    NtlElement squared() const {
        Field& f = *current;
        NTL::SqrMod(f.result_, f.load(0, *this), f.modulus_);
        return f.result();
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
