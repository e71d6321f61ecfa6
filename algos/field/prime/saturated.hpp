// Prime fields in full 64-bit limbs. Each reduces a product by its prime's own form.
#pragma once

#include "algos/base/field_spec.hpp"
#include "algos/base/named_fields.hpp"
#include "algos/isa/words.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// What the fields below share. As it stands, values are below p and not in Montgomery form.
template <class Field, int N>
struct FullWords {
    using Limbs = Words<N>;
    using Product = Words<2 * N>;

    static constexpr int kLimbs = N;
    static constexpr bool kMontgomery = false;
    static constexpr int kMaxMagnitude = 1;
    /// Whether a difference of two products is best reduced as one.
    static constexpr bool kLazy = true;

    ECBENCH_INLINE static constexpr Limbs unpack(const Natural& n) { return take<N>(n.words.data()); }
    ECBENCH_INLINE static Natural pack(const Limbs& a) {
        return __builtin_bit_cast(Natural, (take<Natural::kWords, N>(a.data())));
    }

    ECBENCH_INLINE static Limbs multiply(const Limbs& a, const Limbs& b) {
        return Field::reduce(multiply_integers<N>(a.data(), b.data()));
    }
    ECBENCH_INLINE static Limbs square(const Limbs& a) { return Field::reduce(square_integer<N>(a.data())); }

    /// Below p·2^(64N), which is all that reduce() needs.
    ECBENCH_INLINE static Product subtract_products(const Product& a, const Product& b) {
        auto t = take<2 * N + 1, 2 * N>(a.data());
        if constexpr (N <= 4) {
            subtract_from<2 * N + 1>(t.data(), take<2 * N + 1, 2 * N>(b.data()));
        } else {
            const Word middle = t[N];
            t[N] = 0;
            subtract_from<N + 1>(t.data(), take<N + 1, N>(b.data()));
            const Word borrow = 0 - t[N];
            t[N] = middle;
            subtract_from<N + 1>(&t[N], take<N + 1, N>(&b[N]));
            subtract_from<N + 1>(&t[N], {borrow});
        }
        add_to<N>(&t[N], p_if(t[2 * N]));
        return take<2 * N>(t.data());
    }

    /// As (a - p) + b, whose first part is always negative. b may be p.
    ECBENCH_INLINE static Limbs add(const Limbs& a, const Limbs& b) {
        Words<N + 1> sum = widen(a);
        subtract_from<N>(sum.data(), Field::p());
        sum[N] = ~Word{0};
        add_to<N + 1>(sum.data(), widen(b));
        add_to<N>(sum.data(), p_if(sum[N]));
        return take<N>(sum.data());
    }

    template <int Magnitude>
    ECBENCH_INLINE static Limbs subtract(const Limbs& a, const Limbs& b) {
        Words<N + 1> difference = widen(a);
        subtract_from<N + 1>(difference.data(), widen(b));
        add_to<N>(difference.data(), p_if(difference[N]));
        return take<N>(difference.data());
    }

    ECBENCH_INLINE static Limbs half(const Limbs& a) {
        Words<N + 1> even = widen(a);
        add_to<N + 1>(even.data(), widen(p_if(0 - (a[0] & 1))));
        Limbs result;
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { result[i] = funnel_shift<63>(even[i + 1], even[i]); });
        return result;
    }

    ECBENCH_INLINE static Limbs canonical(const Limbs& a) { return a; }

    static bool within(const Limbs& a, int /*magnitude*/) { return pack(a).subtract(pack(Field::p())); }

protected:
    ECBENCH_INLINE static Words<N + 1> widen(const Limbs& a) { return take<N + 1, N>(a.data()); }

    ECBENCH_INLINE static Limbs masked(Limbs a, Word mask) {
        mask = value_barrier(mask);
        unrolled<N>([&](int i) ECBENCH_INLINE_LAMBDA { a[i] &= mask; });
        return a;
    }
    ECBENCH_INLINE static Limbs p_if(Word mask) { return masked(Field::p(), mask); }

    /// a is below 2p.
    ECBENCH_INLINE static Limbs below_p(const Words<N + 1>& a) {
        Words<N + 1> less = a;
        subtract_from<N + 1>(less.data(), widen(Field::p()));
        move_if<N>(less[N], less.data(), a.data());
        return take<N>(less.data());
    }

    /// Montgomery's, for a prime of no special shape. `inverse` is -1/p.
    ECBENCH_INLINE static Limbs reduce_by_rows(const Product& t, const Limbs& p, Word inverse) {
        return add(take<N>(&t[N]), montgomery_rows<N>(t.data(), p.data(), inverse));
    }
};

template <class Field, const Natural& Prime, int N>
struct Saturated : FullWords<Field, N> {
    static constexpr const Natural& kPrime = Prime;
    static constexpr Words<N> kP = take<N>(Prime.words.data());

    ECBENCH_INLINE static constexpr const Words<N>& p() { return kP; }
};

/// 2^192 = 2^64 + 1, so the high words are only added in.
struct Field192 : Saturated<Field192, kPrime192, 3> {
    ECBENCH_INLINE static Limbs reduce(const Product& t) {
        Words<4> sum{t[0], t[1], t[2], 0};
        add_to<4>(sum.data(), {t[5], t[5], t[5], 0});
        add_to<4>(sum.data(), {t[3], t[3], t[4], 0});
        add_to<3>(&sum[1], {t[4], 0, 0});
        const Word excess = sum[3];
        sum[3] = 0;
        add_to<4>(sum.data(), {excess, excess, 0, 0});
        return below_p(sum);
    }
};

/// In Montgomery form, for a prime that leaves 32 bits or more of its words spare. Those let sums grow:
/// magnitude m means at most 2mp, and any product of two is below 2p.
template <class Field, const Natural& Prime, int N>
struct WithSpareBits : Saturated<Field, Prime, N> {
    using Base = Saturated<Field, Prime, N>;
    using Limbs = Words<N>;

    static constexpr bool kMontgomery = true;
    static constexpr int kMaxMagnitude = 1 << 14;

    ECBENCH_INLINE static Limbs add(const Limbs& a, const Limbs& b) {
        Limbs sum = take<N>(a.data());
        add_to<N>(sum.data(), b);
        return take<N>(sum.data());
    }

    template <int Magnitude>
    ECBENCH_INLINE static Limbs subtract(const Limbs& a, const Limbs& b) {
        constexpr Limbs kMultiple = Base::unpack(multiple(2 * Magnitude));
        Limbs difference = take<N>(a.data());
        subtract_from<N>(difference.data(), b);
        return add(difference, kMultiple);
    }

    ECBENCH_INLINE static Limbs half(const Limbs& a) {
        Limbs even = add(a, Base::p_if(0 - (a[0] & 1)));
        unrolled<N - 1>([&](int i)
                            ECBENCH_INLINE_LAMBDA { even[i] = funnel_shift<63>(even[i + 1], even[i]); });
        even[N - 1] >>= 1;
        return take<N>(even.data());
    }

    ECBENCH_INLINE static Limbs canonical(const Limbs& a) {
        Limbs less = Field::carry(a);
        subtract_from<N>(less.data(), Base::kP);
        return add(less, Base::p_if(sign_of(less)));
    }

    static bool within(const Limbs& a, int magnitude) {
        return !multiple(2 * magnitude).subtract(Base::pack(a));
    }

protected:
    ECBENCH_INLINE static Word sign_of(const Limbs& a) { return static_cast<std::int64_t>(a[N - 1]) >> 63; }

    ECBENCH_INLINE static constexpr Natural multiple(int count) {
        Natural sum;
        for (Natural term = Prime; count != 0; count /= 2, term.add(term)) {
            if (count % 2 != 0) sum.add(term);
        }
        return sum;
    }
};

/// p = 2^224 - 2^96 + 1, and 1/p = 1 + 2^96 + 2^192 - 2^224 modulo 2^256: a reduction only shifts and adds.
struct Field224 : WithSpareBits<Field224, kPrime224, 4> {
    /// reduce() takes a product of either sign.
    ECBENCH_INLINE static Product subtract_products(Product a, const Product& b) {
        subtract_from<8>(a.data(), b);
        return a;
    }

    ECBENCH_INLINE static Limbs reduce(Product t) {
        Limbs q = take<4>(t.data());
        const auto low = shifted_left<32, 3>(t.data());
        q[3] += t[0] - low[0];
        add_to<3>(&q[1], take<3>(low.data()));
        // t - q·p + q, whose low half is q.
        const auto s = shifted_left<32, 4>(q.data());
        add_to<7>(&t[1], take<7, 5>(s.data()));
        subtract_from<5>(&t[3], s);
        Limbs result = take<4>(&t[4]);
        constexpr Limbs kTwiceP = unpack(multiple(2));
        add_to<4>(result.data(), masked(kTwiceP, sign_of(result)));
        return result;
    }

    ECBENCH_INLINE static Limbs carry(Limbs a) {
        const Word excess = a[3] >> 32;
        a[3] &= 0xffffffff;
        // excess·(2^96 - 1), which is not negative.
        const Word negated = 0 - excess;
        return add(a, {negated, (excess << 32) - (negated >> 63), 0, 0});
    }
};

/// p = 2^521 - 1, and -1/p = 1 + 2^521 modulo 2^576: a reduction is one row, q·2^9.
struct Field521x64 : WithSpareBits<Field521x64, kPrime521, 9> {
    static constexpr bool kLazy = false;

    ECBENCH_INLINE static Limbs square(const Limbs& a) { return reduce(square_with_spare_bit<9>(a.data())); }

    /// t is below 2^1072.
    ECBENCH_INLINE static Limbs reduce(Product t) {
        const Word top = t[8] + (t[0] << 9);  // Of q, whose other words are t's.
        const Word above = t[16];
        add_row<8>(&t[8], t.data(), 1 << 9);
        t[17] = top >> 55;
        // The row's carry is below 2^10, and `above` below 2^48.
        t[16] += above;
        add_to<2>(&t[16], {top << 9, 0});
        return take<9>(&t[9]);
    }

    ECBENCH_INLINE static Limbs carry(const Limbs& a) {
        Limbs low = take<9>(a.data());
        low[8] &= 0x1ff;
        return add(low, {a[8] >> 9});
    }
};

/// Montgomery form. p = -1 modulo 2^96, so the lowest word is its own quotient, and a multiple of p is one
/// product and two shifts (Gueron and Krasnov).
struct Field256 : Saturated<Field256, kPrime256, 4> {
    static constexpr bool kMontgomery = true;

    ECBENCH_INLINE static Limbs reduce(const Product& t) {
        Limbs low = take<4>(t.data());
        unrolled<4>([&](int /*row*/) ECBENCH_INLINE_LAMBDA {
            const Word m = low[0];
            const auto [top_low, top_high] = wide_product(m, kP[3]);
            low = {low[1], low[2], low[3], top_high};
            add_to<4>(low.data(), {m << 32, m >> 32, top_low, 0});
        });
        return add(take<4>(&t[4]), low);
    }
};

/// 2^384 = c = 2^128 + 2^96 - 2^32 + 1, so a high word h is worth itself twice and h·2^32 twice.
struct Field384 : Saturated<Field384, kPrime384, 6> {
    ECBENCH_INLINE static Limbs reduce(const Product& t) {
        // The top two words, onto words 4 to 9.
        const auto top = shifted_left<32, 2>(&t[10]);
        Words<5> worth{t[10], t[11], t[10], t[11], 0};
        add_to<4>(&worth[1], take<4, 3>(top.data()));
        subtract_from<5>(worth.data(), take<5, 3>(top.data()));
        Words<7> middle = take<7, 6>(&t[4]);
        add_to<7>(middle.data(), take<7, 5>(worth.data()));

        // The next four and their carry, which leaves less than 3·2^384.
        const Word* high = &middle[2];
        const auto s = take<7, 5>(shifted_left<32, 5>(high).data());
        Words<7> sum{t[0], t[1], t[2], t[3], middle[0], middle[1], high[4]};
        add_to<5>(&sum[2], take<5, 4>(high));
        add_to<7>(sum.data(), take<7, 5>(high));
        add_to<6>(&sum[1], take<6>(s.data()));
        subtract_from<7>(sum.data(), s);

        // Subtract p once more than the top word says, and add it back if that was too much.
        const Word times = sum[6] + 1;
        sum[6] = ~Word{0};
        add_to<7>(sum.data(), {times - (times << 32), (times << 32) - 1, times});
        add_to<6>(sum.data(), p_if(sum[6]));
        return take<6>(sum.data());
    }
};

/// secp256k1's prime: 2^256 = c = 2^32 + 977.
struct Field256k1 : Saturated<Field256k1, kPrime256k1, 4> {
    ECBENCH_INLINE static Limbs reduce(const Product& t) {
        constexpr Word kC = 0 - kP[0];
        Words<5> sum = take<5, 4>(t.data());
        add_row<4>(sum.data(), &t[4], kC);
        // Subtract p once more than the top word says, and add it back if that was too much.
        const auto [low, high] = wide_product(kC, sum[4] + 1);
        sum[4] = ~Word{0};
        add_to<5>(sum.data(), {low, high});
        subtract_from<4>(sum.data(), {sum[4] & kC});
        return take<4>(sum.data());
    }
};

/// Montgomery form, for a prime of no special shape.
template <const Natural& Prime, int N = words_for(Prime.bit_length())>
struct DenseField : Saturated<DenseField<Prime, N>, Prime, N> {
    using Base = Saturated<DenseField, Prime, N>;

    static constexpr bool kMontgomery = true;

    ECBENCH_INLINE static Words<N> reduce(const Words<2 * N>& t) {
        constexpr Word kInverse = negative_inverse(Prime.words[0]);
        return Base::reduce_by_rows(t, in_memory, kInverse);
    }

    /// As constants, the words of p would each want a register, and GCC 12 never finishes finding those.
    static constinit inline Words<N> in_memory = Base::kP;
};

/// Any odd prime of up to 256 bits, in Montgomery form.
struct AnyFourWords : FullWords<AnyFourWords, 4> {
    static constexpr bool kMontgomery = true;

    struct Constants {
        Limbs p;
        Word inverse;
        Limbs one;
        Limbs r_squared;
    };

    class Field {
    public:
        explicit Field(const FieldSpec& spec)
            : constants_{unpack(spec.p), negative_inverse(spec.p.words[0]), unpack(power_of_two(256, spec.p)),
                         unpack(power_of_two(512, spec.p))} {}

        /// A copy, so that each word is an operand in memory, with no register for its address.
        void enter() const { current = constants_; }

    private:
        Constants constants_;
    };

    static constinit inline thread_local Constants current{};

    ECBENCH_INLINE static const Limbs& p() { return current.p; }
    ECBENCH_INLINE static Limbs reduce(const Product& t) { return reduce_by_rows(t, p(), current.inverse); }
};

/// 2^255 - 19 in four words, a carry out of which is worth 38. Magnitude 1 means below 2^255 + 2^24, and 2
/// any value.
struct Field25519x64 : Saturated<Field25519x64, kPrime25519, 4> {
    static constexpr int kMaxMagnitude = 2;
    static constexpr bool kLazy = false;

    ECBENCH_INLINE static Limbs reduce(const Product& t) {
        Words<5> sum = take<5, 4>(t.data());
        add_row<4>(sum.data(), &t[4], 38);
        return fold(sum);
    }

    template <Word C>
    ECBENCH_INLINE static Limbs times_small_plus(const Limbs& a, const Limbs& b) {
        Words<5> sum = widen(b);
        add_row<4>(sum.data(), a.data(), C);
        return fold(sum);
    }

    /// Of two of magnitude 1. After a carry, little is left.
    ECBENCH_INLINE static Limbs short_sum(const Limbs& a, const Limbs& b) {
        Words<5> sum = widen(a);
        add_to<5>(sum.data(), widen(b));
        sum[0] += 38 * sum[4];
        return take<4>(sum.data());
    }

    /// The sum has magnitude 1.

    ECBENCH_INLINE static Limbs add(const Limbs& a, const Limbs& b) {
        Words<5> sum = widen(a);
        add_to<5>(sum.data(), widen(b));
        return fold(sum);
    }

    template <int Magnitude>
    ECBENCH_INLINE static Limbs subtract(const Limbs& a, const Limbs& b) {
        Words<5> difference = widen(a);
        subtract_from<5>(difference.data(), widen(b));
        const Word correction = difference[4] & 38;
        if constexpr (Magnitude == 1) {
            subtract_from<4>(difference.data(), {correction});
            return take<4>(difference.data());
        }
        difference[4] = 0;
        subtract_from<5>(difference.data(), {correction, 0, 0, 0, 0});
        difference[0] -= difference[4] & 38;  // After a second borrow this word is nearly all ones.
        return take<4>(difference.data());
    }

    ECBENCH_INLINE static Limbs canonical(const Limbs& a) { return below_p(widen(fold(widen(a)))); }

    ECBENCH_INLINE static Limbs carry(const Limbs& a) { return fold(widen(a)); }

    static bool within(const Limbs& a, int magnitude) {
        return magnitude > 1 || pack(a).subtract(Natural{{1 << 24, 0, 0, Word{1} << 63}});
    }

private:
    /// The top word is small. Folding at bit 255 leaves room for the carry.
    ECBENCH_INLINE static Limbs fold(const Words<5>& a) {
        Limbs result{a[0], a[1], a[2], a[3] << 1 >> 1};
        add_to<4>(result.data(), {19 * (2 * a[4] + (a[3] >> 63)), 0, 0, 0});
        return result;
    }
};

}  // namespace ecbench::ECBENCH_BACKEND
