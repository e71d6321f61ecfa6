// HostArithmetic on a coordinate system. No branch and no address depends on a value, unless asked for.
#pragma once

#include <new>

#include "algos/curve/concepts.hpp"
#include "algos/host/arithmetic.hpp"
#include "algos/scalar/shared_inverse.hpp"
#include "algos/scalar/table_scan.hpp"

namespace ecbench {

/// L is a WordLanes.
template <class L, Accumulating C>
class HostFormulas final : public HostArithmetic {
    using F = typename C::Field;
    using Entry = typename C::Entry;
    using Projective = typename C::Projective;

public:
    explicit HostFormulas(const Curve& curve) : field_(curve.field), equation_(curve) {
        L::variable_time_inverter();  // Its tables belong to the set-up.
    }

    void from_number(PackedElement& out, const Natural& n) const override {
        field_.enter();
        put<F>(out, F::from(n));
    }
    void to_number(Natural& out, const PackedElement& a) const override { store(out, element(a)); }
    void field_add(PackedElement& out, const PackedElement& a, const PackedElement& b) const override {
        put<F>(out, element(a) + get<F>(b));
    }
    void field_subtract(PackedElement& out, const PackedElement& a, const PackedElement& b) const override {
        if constexpr (BinaryField<F>)
            field_add(out, a, b);
        else
            put<F>(out, element(a) - get<F>(b));
    }
    void field_multiply(PackedElement& out, const PackedElement& a, const PackedElement& b) const override {
        put<F>(out, L::times(element(a), get<F>(b)));
    }
    void field_square(PackedElement& out, const PackedElement& a) const override {
        put<F>(out, square(element(a)));
    }
    void field_invert(PackedElement& out, const PackedElement& a) const override {
        put<F>(out, L::invert(element(a)));
    }
    bool field_is_zero(const PackedElement& a) const override { return is_zero(element(a)); }

    void to_affine(AffinePoint& out, const PackedPoint& packed) const override {
        Projective p = point(packed);
        const Word neutral = mask_of(C::is_neutral(p));
        if constexpr (C::kOtherForm) p = C::in_own_form(p, equation_);
        const Affine<F> affine = C::entry_to_affine(to_entry(p, L::invert(C::denominator(p))));
        store(out.x, affine.x);
        store(out.y, affine.y);
        take_if(neutral, out.x, {});
        take_if(neutral, out.y, {});
        out.infinity = (neutral & 1) != 0;
    }

    void negate_if(PackedPoint& p, bool negate) const override { put(p, C::negate_if(point(p), negate)); }

    void add(PackedPoint& out, const PackedPoint& left, const PackedPoint& right) const override {
        const Projective p = point(left);
        const auto q = get<Projective>(right);
        Projective sum = C::add(p, q, equation_);
        if constexpr (C::kAddsOnlyDistinct) {
            // Every formula here gives X = Z = 0 for equal points, and only for those or a neutral one.
            const Word exceptional = mask_of(is_zero(sum.z));
            const Word equal = exceptional & mask_of(is_zero(sum.x));
            Projective doubled = p;
            shift(doubled, 1);
            move_if(exceptional, sum, C::template neutral<Projective>());
            move_if(equal, sum, doubled);
        }
        if constexpr (C::kNeutralAtInfinity) {
            move_if(mask_of(C::is_neutral(p)), sum, q);
            move_if(mask_of(C::is_neutral(q)), sum, p);
        }
        put(out, sum);
    }

    void twice_add(PackedPoint& sum, int times, const PackedPoint& q) const override {
        field_.enter();
        // Copies of limbs that were just stored would stall, so it works in place where alignment allows.
        if constexpr (alignof(Projective) <= alignof(PackedPoint)) {
            if (&sum != &q)
                return twice_add(*reinterpret_cast<Projective*>(&sum), times,
                                 *reinterpret_cast<const Entry*>(&q));
        }
        auto p = get<Projective>(sum);
        twice_add(p, times, get<Entry>(q));
        put(sum, p);
    }

    void normalize(PackedPoint* points, std::size_t count, bool variable_time) const override {
        Array<F, kBlock> inverses;
        Array<F, kBlock> scratch;
        for (std::size_t first = 0; first < count; first += kBlock) {
            const std::size_t size = block_from(first, count);
            for (std::size_t i = 0; i < size; ++i) inverses[i] = C::denominator(point(points[first + i]));
            (variable_time ? invert_all<Public, F> : invert_all<L, F>)(inverses.data(), scratch.data(), size,
                                                                       false);
            for (std::size_t i = 0; i < size; ++i)
                put(points[first + i],
                    C::from_entry(to_entry(get<Projective>(points[first + i]), inverses[i])));
        }
    }

    void look_up(PackedPoint& out, const PackedPoint* table, std::size_t count, Word index,
                 bool negate) const override {
        field_.enter();
        Slot slot;
        scan_words(slot, table, block_from(0, count), index % kBlock);
        for (std::size_t first = kBlock; first < count; first += kBlock) {
            Slot later;
            scan_words(later, table + first, block_from(first, count), index % kBlock);
            move_if(mask_of((index ^ first) < kBlock), slot, later);
        }
        put(out, C::from_entry(C::negate_where(F::mask(negate), slot.entry)));
    }

private:
    /// The most that one scan reads.
    static constexpr std::size_t kBlock = 64;

    using Slot = TableSlot<Entry>;

    /// For values that are no secret.
    struct Public : L {
        static F invert(const F& a) { return L::variable_time_inverter()(a); }
    };

    static std::size_t block_from(std::size_t first, std::size_t count) {
        return count - first < kBlock ? count - first : kBlock;
    }

    template <class T>
    ECBENCH_INLINE static T get(const auto& packed) {
        T value;
        __builtin_memcpy(static_cast<void*>(&value), &packed, sizeof value);
        return value;
    }

    template <class T>
    ECBENCH_INLINE static void put(auto& packed, const T& value) {
        static_assert(sizeof value <= sizeof packed);
        if constexpr (alignof(T) <= alignof(Word))
            ::new (static_cast<void*>(&packed)) T(value);
        else
            __builtin_memcpy(&packed, &value, sizeof value);
    }

    // These two also enter the field.
    ECBENCH_INLINE F element(const PackedElement& a) const {
        field_.enter();
        return get<F>(a);
    }
    ECBENCH_INLINE Projective point(const PackedPoint& p) const {
        field_.enter();
        return get<Projective>(p);
    }

    template <class T>
    [[gnu::noinline]] static void move_if(Word mask, T& to, const T& from) {
        using Words = Array<Word, sizeof(T) / sizeof(Word)>;
        auto words = get<Words>(to);
        const auto others = get<Words>(from);
        for (std::size_t i = 0; i < words.size(); ++i) words[i] ^= (words[i] ^ others[i]) & mask;
        __builtin_memcpy(static_cast<void*>(&to), &words, sizeof words);
    }

    [[gnu::noinline]] static Entry to_entry(const Projective& p, const F& inverse) {
        return C::to_entry(p, inverse);
    }

    ECBENCH_INLINE void twice_add(Projective& p, int times, const Entry& q) const {
        const bool merged = times > 0 && C::kHasTwiceAdd;
        shift(p, merged ? times - 1 : times);
        C::accumulate(p, merged, q, equation_);
    }

    [[gnu::noinline]] void shift(Projective& p, int times) const { twice_repeatedly<C>(p, times, equation_); }

    [[no_unique_address]] FieldOf<F> field_;
    typename C::Equation equation_;
};

template <class K>
HostArithmetic* new_host_arithmetic(const Curve& curve) {
    return new HostFormulas<typename K::Lanes, typename K::Window>(curve);
}

}  // namespace ecbench
