// An AffineAdder with a pair in each of the lanes L.
#pragma once

#include "algos/scalar/lane_points.hpp"
#include "algos/scalar/pippenger/affine_adder.hpp"

namespace ecbench {

template <class L, WindowSteps C>
class LaneAdder final : public AffineAdder {
    using F = typename L::Field;
    using Entry = typename C::Entry;
    using Points = LanePoints<L, C>;
    using Words = Array<Word, L::kCount>;

public:
    explicit LaneAdder(const Curve& curve) : points_(curve) {}

    std::size_t point_bytes() const override { return kPointBytes; }

    void enter(std::byte* points, std::byte* images, const ScalarProblem* terms, std::size_t count) override {
        static_assert(kMostEntered <= Points::kGroup);
        points_.field.enter();
        const std::size_t vectors = Points::vectors_for(count);
        for (std::size_t v = 0; v < vectors; ++v) {
            Array<const AffinePoint*, L::kCount> lanes;
            for (std::size_t lane = 0, i = v * L::kCount; lane < L::kCount; ++lane, ++i)
                lanes[lane] = &terms[i < count ? i : count - 1].point;
            points_.put(v, lanes);
        }
        points_.enter(vectors);
        scatter(points, points_.entries.data(), count);
        if constexpr (C::kMayHaveGlv) {
            if (images == nullptr) return;
            for (std::size_t v = 0; v < vectors; ++v)
                points_.entries[v] = C::endomorphism(points_.entries[v], points_.equation);
            scatter(images, points_.entries.data(), count);
        }
    }

    void leave(AffinePoint& out, const std::byte* point) override {
        points_.field.enter();
        Entry& entry = points_.entries[0];
        for (int lane = 0; lane < L::kCount; ++lane) put(entry, lane, point);
        if constexpr (C::kOtherForm) {
            typename L::Numbers x;
            L::unload(x, entry.x);
            points_.sums[0] = C::from_entry(entry);
            out = kInfinity;
            if (zero_mask(x[0]) == 0) points_.leave(&out, 1);
        } else {
            Points::write(&out, 1, entry);
        }
    }

    void stage(std::size_t place, const std::byte* p, const std::byte* q, bool subtract) override {
        const std::size_t v = place / L::kCount;
        put(first_[v], place % L::kCount, p);
        put(second_[v], place % L::kCount, q);
        signs_[v][place % L::kCount] = subtract ? 1 : 0;
    }

    void add(std::byte* sums, bool* neutral, std::size_t count) override {
        points_.field.enter();
        const std::size_t vectors = Points::vectors_for(count);
        // Idle lanes repeat the first pair.
        Array<std::byte, 2 * kPointBytes> pair;
        scatter(pair.data(), first_.data(), 1);
        scatter(pair.data() + kPointBytes, second_.data(), 1);
        for (std::size_t i = count; i < vectors * L::kCount; ++i)
            stage(i, pair.data(), pair.data() + kPointBytes, signs_[0][0] != 0);

        for (std::size_t v = 0; v < vectors; ++v) {
            second_[v] = C::negate_where(mask_of_lanes(signs_[v]), second_[v]);
            inverses_[v] = C::denominator(first_[v], second_[v], points_.equation);
        }
        for (std::size_t i = 0; i < count; ++i) neutral[i] = false;
        if (invert_all<L>(inverses_.data(), earlier_.data(), vectors, true)) {
            for (std::size_t v = 0; v < vectors; ++v)
                first_[v] = C::add_affine(first_[v], second_[v], inverses_[v], points_.equation);
        } else {
            add_with_exceptions(neutral, count);
        }
        scatter(sums, first_.data(), count);
    }

private:
    static constexpr std::size_t kVectors = kMostPairs / L::kCount;
    static constexpr std::size_t kPointBytes = sizeof(Entry) / L::kCount;
    /// An Entry is a row of registers, and a point is one slice of each.
    static constexpr std::size_t kRegisterBytes = L::kCount == 1 ? sizeof(Entry) : sizeof(typename F::Mask);
    static constexpr std::size_t kSliceBytes = kRegisterBytes / L::kCount;

    ECBENCH_INLINE static void put(Entry& entry, std::size_t lane, const std::byte* point) {
        std::byte* to = reinterpret_cast<std::byte*>(&entry) + lane * kSliceBytes;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kPointBytes / kSliceBytes; ++i)
            __builtin_memcpy(to + i * kRegisterBytes, point + i * kSliceBytes, kSliceBytes);
    }

    [[gnu::noinline]] static void scatter(std::byte* points, const Entry* entries, std::size_t count) {
        for (std::size_t place = 0; place < count; ++place, points += kPointBytes) {
            const std::byte* from = reinterpret_cast<const std::byte*>(entries + place / L::kCount) +
                                    place % L::kCount * kSliceBytes;
#pragma GCC unroll 8
            for (std::size_t i = 0; i < kPointBytes / kSliceBytes; ++i)
                __builtin_memcpy(points + i * kSliceBytes, from + i * kRegisterBytes, kSliceBytes);
        }
    }

    static auto mask_of_lanes(const Words& bits) {
        return L::mask_of_bit(L::spread(bits), 0);
    }
    /// Every Entry is a row of elements, of which the second tells a point from its opposite wherever that
    /// sum fails.
    static F* elements(Entry& entry) {
        return reinterpret_cast<F*>(&entry);
    }

    /// Some denominator is 0. Such lanes double instead, which for opposite points is thrown away.
    [[gnu::noinline, gnu::cold]] void add_with_exceptions(bool* neutral, std::size_t count) {
        const std::size_t vectors = Points::vectors_for(count);
        Array<typename L::Numbers, 3> numbers;
        for (std::size_t v = 0; v < vectors; ++v) {
            L::unload(numbers[0], inverses_[v]);
            L::unload(numbers[1], elements(first_[v])[1]);
            L::unload(numbers[2], elements(second_[v])[1]);
            for (std::size_t lane = 0, i = v * L::kCount; lane < L::kCount; ++lane, ++i) {
                signs_[v][lane] = zero_mask(numbers[0][lane]) & 1;
                if (i < count)
                    neutral[i] = (signs_[v][lane] & ~equal_mask(numbers[1][lane], numbers[2][lane])) != 0;
            }
            inverses_[v] =
                select(mask_of_lanes(signs_[v]), C::denominator(first_[v], points_.equation), inverses_[v]);
        }
        invert_all<L>(inverses_.data(), earlier_.data(), vectors);
        for (std::size_t v = 0; v < vectors; ++v) {
            Entry twice = C::twice_affine(first_[v], inverses_[v], points_.equation);
            first_[v] = C::add_affine(first_[v], second_[v], inverses_[v], points_.equation);
            for (std::size_t i = 0; i * sizeof(F) < sizeof(Entry); ++i)
                elements(first_[v])[i] =
                    select(mask_of_lanes(signs_[v]), elements(twice)[i], elements(first_[v])[i]);
        }
    }

    Points points_;
    Array<Entry, kVectors> first_;
    Array<Entry, kVectors> second_;
    Array<Words, kVectors> signs_;  ///< Which lanes subtract; in add_with_exceptions(), which double.
    Array<F, kVectors> inverses_;
    Array<F, kVectors> earlier_;
};

template <class K>
AffineAdder* new_adder(const Curve& curve) {
    return new LaneAdder<typename K::Lanes, typename K::Window>(curve);
}

}  // namespace ecbench
