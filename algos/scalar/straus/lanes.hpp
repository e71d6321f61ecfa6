// g·G + k·P in each of the lanes L of a prime field. Variable time.
//
// Lanes must add in step, so the scalars get signed fixed windows in place of wNAF. The generator's window is
// a multiple of the point's, so its additions fall between the same doublings. Each lane reads its own entry,
// with no scan. An addition may meet an equal or opposite point. That leaves Z = 0 for good, and the caller
// computes the problem again in scalar code.
#pragma once

#include "algos/scalar/lane_tables.hpp"

namespace ecbench {

template <class L, WindowSteps C>
class LaneStraus final : public BatchEngine<DoubleBaseBatch>, LaneTables<L, C> {
    using Tables = LaneTables<L, C>;
    using Tables::bundles_, Tables::count_, Tables::equation_, Tables::group_, Tables::windows_;
    using Entry = typename C::Entry;
    using Points = LanePoints<L, C>;

public:
    /// `multiples` are the odd ones of the generator, as many as its windows have entries.
    LaneStraus(const Curve& curve, const OddWindows& of_point, const OddWindows& of_generator,
               const AffinePoint* multiples)
        : Tables(curve, of_point, 32),
          generator_windows_(of_generator),
          generator_table_(Points::vectors_for(of_generator.entries())) {
        Points points(curve);
        for (std::size_t v = 0; v < Points::vectors_for(of_generator.entries()); ++v) {
            Array<const AffinePoint*, L::kCount> lanes;
            for (int lane = 0; lane < L::kCount; ++lane) lanes[lane] = &multiples[v * L::kCount + lane];
            points.put(0, lanes);
            points.enter(1);
            generator_table_[v] = points.entries[0];
        }
    }

    /// A result with x = 0 may be wrong, as may that of a scalar 0.
    void compute(DoubleBaseBatch batch) override {
        for (std::size_t first = 0; first < batch.size(); first += grain()) {
            this->make_tables(batch.size() - first,
                              [&](std::size_t i) { return &batch.problems[first + i].term; });
            for (std::size_t v = 0; v < this->vectors(); ++v) {
                for (std::size_t lane = 0, i = v * L::kCount; lane < L::kCount; ++lane, ++i)
                    generator_windows_.recode(generator_digits_[lane],
                                              batch.problems[first + (i < count_ ? i : count_ - 1)].g);
                walk(v);
            }
            this->normalise();
            for (std::size_t v = 0; v < this->vectors(); ++v)
                Points::write(&batch.results[first + v * L::kCount], count_ - v * L::kCount,
                              bundles_[v].point);
        }
    }

    std::size_t grain() const override { return group_ * L::kCount; }
    std::size_t table_bytes() const override {
        return Points::vectors_for(generator_windows_.entries()) * sizeof(Entry);
    }

    /// Of the walk.
    Work work(std::size_t count) const override {
        const int twice = C::kTwiceCost.template instructions<L>();
        const int add = C::kTwiceAddCost.template instructions<L>() - twice;
        const int each = (windows_.digits - 1) * windows_.window * twice +
                         (windows_.terms() + generator_windows_.terms() - 1) * add;
        const std::size_t vectors = Points::vectors_for(count);
        return {L::kInstruction, static_cast<double>(vectors) * each, vectors * L::kCount - count};
    }

private:
    /// An entry is a run of vectors, in which each lane has one word.
    static void copy_lane(Entry& to, std::size_t lane, const Entry& from, std::size_t from_lane) {
        ECBENCH_UNROLL
        for (std::size_t row = 0; row < sizeof(Entry); row += L::kCount * sizeof(Word)) {
            __builtin_memcpy(reinterpret_cast<char*>(&to) + row + lane * sizeof(Word),
                             reinterpret_cast<const char*>(&from) + row + from_lane * sizeof(Word),
                             sizeof(Word));
        }
    }

    /// The generator's table has another multiple in each lane.
    [[gnu::noinline]] Entry look_up(std::size_t v, bool of_generator, int term) {
        const OddWindows& windows = of_generator ? generator_windows_ : windows_;
        Entry entry;
        Array<Word, L::kCount> signs;
        for (std::size_t lane = 0; lane < L::kCount; ++lane) {
            const auto [index, negative] =
                windows.digit(of_generator ? generator_digits_[lane] : bundles_[v].digits[lane], term);
            copy_lane(entry, lane, of_generator ? generator_table_[index / L::kCount] : this->table(v)[index],
                      of_generator ? index % L::kCount : lane);
            signs[lane] = negative;
        }
        if constexpr (C::kMayHaveGlv) {
            if (windows.is_image(term)) entry = C::endomorphism(entry, equation_);
        }
        return C::negate_where(L::mask_of_bit(L::spread(signs), 0), entry);
    }

    [[gnu::noinline]] void walk(std::size_t v) {
        auto& sum = bundles_[v].sum;
        const int halves = windows_.splits() ? 2 : 1;
        const int stride = generator_windows_.window / windows_.window;
        sum = C::from_entry(look_up(v, false, windows_.terms() - 1));
        for (int term = windows_.terms() - 1; term >= 0; --term) {
            const int digit = term / halves;
            const bool has_generator =
                term % halves == 0 && digit % stride == 0 && digit / stride < generator_windows_.digits;
            // Only an addition that a doubling follows may leave out the last coordinate of an Edwards point.
            if (term < windows_.terms() - 1) {
                if (term % halves == halves - 1) C::shift(sum, windows_.window, equation_);
                add(sum, look_up(v, false, term), term % halves == 0 && !has_generator);
            }
            for (int half = halves - 1; has_generator && half >= 0; --half)
                add(sum, look_up(v, true, digit / stride * halves + half), half == 0);
        }
        if constexpr (C::kOtherForm) sum = C::in_own_form(sum, equation_);
        spare_inversion(sum);
    }

    void add(typename C::Projective& sum, const Entry& entry, bool is_last) const {
        is_last ? C::shift_and_add(sum, 0, entry, equation_) : C::accumulate(sum, false, entry, equation_);
    }

    /// A lane with Z = 0 gets X = 0 and Z = 1, so that it does not spoil the shared inversion.
    [[gnu::noinline]] static void spare_inversion(typename C::Projective& sum) {
        typename L::Numbers z;
        L::unload(z, sum.z);
        Array<Word, L::kCount> is_zero;
        for (int lane = 0; lane < L::kCount; ++lane) is_zero[lane] = zero_mask(z[lane]);
        const auto mask = L::mask_of_bit(L::spread(is_zero), 0);
        sum.x = select(mask, typename L::Field{}, sum.x);
        sum.z = select(mask, L::Field::one(), sum.z);
    }

    OddWindows generator_windows_;
    Buffer<Entry> generator_table_;
    typename L::Numbers generator_digits_;
};

template <class K>
BatchEngine<DoubleBaseBatch>* new_lane_straus(const Curve& curve, const OddWindows& of_point,
                                              const OddWindows& of_generator, const AffinePoint* multiples) {
    return new LaneStraus<typename K::Lanes, typename K::Window>(curve, of_point, of_generator, multiples);
}

}  // namespace ecbench
