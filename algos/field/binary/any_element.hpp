// GF(2^m) for any trinomial or pentanomial, with the operations of Element. Constant time.
#pragma once

#include "algos/field/binary/any_field.hpp"
#include "algos/field/binary/inversion.hpp"
#include "algos/field/binary/roots.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// The words past the field's N are 0.
template <class V = Block>
struct AnyElement {
    using Field = AnyBinaryField;
    using Mask = V;
    static constexpr int kWords = Natural::kWords;
    static constexpr int kBlocks = (kWords + 1) / 2;
    static constexpr bool kPaired = false;

    Polynomial<V, kWords> blocks{};

    ECBENCH_INLINE static int degree() { return field().degree; }
    ECBENCH_INLINE static bool has_excess() { return field().has_excess; }
    ECBENCH_INLINE static AnyElement excess() { return from(field().excess); }
    ECBENCH_INLINE static AnyElement one() { return {{pick<0, 0>(V::of(1), V{})}}; }
    ECBENCH_INLINE static Mask mask(Word bit) { return V::of(0 - opaque(bit)); }

    /// The same in every lane.
    ECBENCH_INLINE static AnyElement from(const Natural& n) {
        AnyElement a;
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i)
            a.blocks[i] =
                pick<0, 0>(V::of(n.words[2 * i]), 2 * i + 1 < kWords ? V::of(n.words[2 * i + 1]) : V{});
        return a;
    }

    friend void store(Natural& n, const AnyElement& a) {
        const AnyElement c = a.canonical();
        std::memcpy(static_cast<void*>(&n), &c, sizeof n);
    }

    ECBENCH_INLINE friend AnyElement operator+(AnyElement a, const AnyElement& b) {
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) a.blocks[i] ^= b.blocks[i];
        return a;
    }

    ECBENCH_INLINE friend AnyElement operator&(AnyElement a, const Mask& mask) {
        ECBENCH_UNROLL
        for (int i = 0; i < kBlocks; ++i) a.blocks[i] = a.blocks[i] & mask;
        return a;
    }

    ECBENCH_INLINE friend AnyElement select(const Mask& mask, const AnyElement& chosen,
                                            const AnyElement& otherwise) {
        return otherwise + ((otherwise + chosen) & mask);
    }

    [[gnu::noinline]] friend AnyElement operator*(const AnyElement& a, const AnyElement& b) {
        return in_size([&]<int N>(Size<N>) { return reduce_halves<N>(multiply<N>(a, b)); });
    }

    [[gnu::noinline]] friend AnyElement square(const AnyElement& a) {
        return in_size([&]<int N>(Size<N>) {
            return reduce_halves<N>(halves<N>(square_polynomial<N>(a.blocks.data())));
        });
    }

    // Every product is reduced at once.
    ECBENCH_INLINE friend AnyElement product(const AnyElement& a, const AnyElement& b) { return a * b; }
    ECBENCH_INLINE friend AnyElement square_product(const AnyElement& a) { return square(a); }
    ECBENCH_INLINE friend AnyElement reduce(const AnyElement& a) { return a; }

    friend bool is_blank(const AnyElement& a) {
        Block any;
        for (const Block& block : a.blocks) any.words |= block.words;
        return is_blank(any);
    }
    friend bool is_zero(const AnyElement& a) { return is_blank(a.canonical()); }

    friend Mask trace(const AnyElement& a) {
        const AnyElement counted = from(field().trace_mask);
        Block sum;
        for (int i = 0; i < kBlocks; ++i) sum ^= a.blocks[i] & counted.blocks[i];
        return mask(__builtin_parityll(sum.words[0] ^ sum.words[1]));
    }

    /// As in roots.hpp.
    friend AnyElement square_root(const AnyElement& a) {
        const auto [even, odd] = even_and_odd<kBlocks>(a.blocks.data());
        return AnyElement{{even[0], even[1], even[2]}} +
               AnyElement{{odd[0], odd[1], odd[2]}} * from(field().root_of_x);
    }

private:
    template <int N>
    using Size = std::integral_constant<int, N>;
    /// Its low N words, and its high ones.
    using Halves = Pair<AnyElement>;

    ECBENCH_INLINE static const Field& field() { return *Field::current; }

    ECBENCH_INLINE static AnyElement in_size(auto compute) {
        const int words = field().words;
        if (words == 3) return compute(Size<3>{});
        if (words == 4) return compute(Size<4>{});
        if (words == 5) return compute(Size<5>{});
        return words == 7 ? compute(Size<7>{}) : compute(Size<9>{});
    }

    template <int N>
    ECBENCH_INLINE static Halves halves(const Columns<V, N>& t) {
        const auto low = words_from<0, N, V>(t);
        const auto high = words_from<N, N, V>(t);
        Halves both;
        ECBENCH_UNROLL
        for (int i = 0; i < (N + 1) / 2; ++i) {
            both.first.blocks[i] = low[i];
            both.second.blocks[i] = high[i];
        }
        return both;
    }

    template <int N>
    [[gnu::noinline]] static Halves multiply(const AnyElement& a, const AnyElement& b) {
        return halves<N>(multiply_polynomials<N>(a.blocks.data(), b.blocks.data()));
    }

    template <int N>
    ECBENCH_INLINE static AnyElement reduce_halves(const Halves& t) {
        const AnyElement quotient = t.second + multiply<N>(t.second, from(field().g_quotient)).second;
        return t.first + multiply<N>(quotient, from(field().g)).first;
    }

    [[gnu::noinline]] AnyElement canonical() const {
        return in_size([&]<int N>(Size<N>) {
            return *this +
                   multiply<N>(multiply<N>(*this, from(field().f_quotient)).second, from(field().f)).first;
        });
    }
};

}  // namespace ecbench::ECBENCH_BACKEND
