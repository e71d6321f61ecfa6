// A comb's additions, with a multiplication in each of the lanes L. Every lane of a table's entry holds the
// same point.
#pragma once

#include "algos/base/buffer.hpp"
#include "algos/scalar/comb/comb.hpp"
#include "algos/scalar/lane_points.hpp"
#include "algos/scalar/table_scan.hpp"

namespace ecbench {

template <class L, Accumulating C>
class CombWalk final : public Comb {
    using Points = LanePoints<L, C>;

public:
    explicit CombWalk(const Curve& curve) : points_(curve) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        points_.field.enter();
        for (std::size_t first = 0; first < problems.size(); first += grain()) {
            const std::size_t count = problems.size() - first < grain() ? problems.size() - first : grain();
            for (std::size_t i = 0; i < count; i += L::kCount)
                walk(points_.sums[i / L::kCount], &problems[first + i], count - i);
            points_.leave(&results[first], count);
            for (std::size_t i = first; i < first + count; ++i) correct(results[i], problems[i].k);
        }
    }

    /// The problems that share an inversion.
    std::size_t grain() const override { return Points::kGroup * L::kCount; }

    /// Of the additions.
    Work work(std::size_t count) const override {
        const std::size_t vectors = Points::vectors_for(count);
        int addition = 0;
        if constexpr (L::kInstruction != MultiplyInstruction::kNone)
            addition = C::kTwiceAddCost.template instructions<L>() - C::kTwiceCost.template instructions<L>();
        return {L::kInstruction, static_cast<double>(vectors * addition * (term_count_ - 1)),
                vectors * L::kCount - count};
    }

private:
    using Slot = TableSlot<typename C::Entry>;

    std::size_t entry_bytes() const override { return sizeof(Slot); }

    void load_table(const AffinePoint* points, std::size_t count) override {
        points_.field.enter();
        table_.reset(count);
        for (std::size_t first = 0; first < count; first += Points::kGroup) {
            const std::size_t vectors = count - first < Points::kGroup ? count - first : Points::kGroup;
            for (std::size_t v = 0; v < vectors; ++v) {
                Array<const AffinePoint*, L::kCount> same;
                for (const AffinePoint*& point : same) point = &points[first + v];
                points_.put(v, same);
            }
            points_.enter(vectors);
            for (std::size_t v = 0; v < vectors; ++v) table_[first + v].entry = points_.entries[v];
        }
    }

    /// Idle lanes repeat the last problem.
    [[gnu::noinline]] void walk(typename C::Projective& sum, const ScalarProblem* problems,
                                std::size_t count) {
        for (std::size_t lane = 0; lane < L::kCount; ++lane)
            recode(digits_[lane], problems[lane < count ? lane : count - 1].k);
        sum = C::from_entry(look_up(0));
        for (int i = 1; i < term_count_; ++i)
            C::accumulate(sum, terms_[i].doubled, look_up(i), points_.equation);
    }

    [[gnu::noinline]] typename C::Entry look_up(int i) const {
        const Slot* table = &table_[terms_[i].first_entry];
        const std::size_t entries = std::size_t{1} << (terms_[i].teeth - 1);
        Array<Word, L::kCount> digits;
        Array<Word, L::kCount> indices;
        for (int lane = 0; lane < L::kCount; ++lane) {
            digits[lane] = digits_[lane][i];
            indices[lane] = digits[lane] & (entries - 1);
        }
        Slot slot;
        if constexpr (L::kCount == 1)
            scan_words(slot, table, entries, indices[0]);
        else
            scan_lanes<L>(slot, table, entries, indices);
        return C::negate_where(L::mask_of_bit(L::spread(digits), kNegativeBit), slot.entry);
    }

    Points points_;
    Buffer<Slot> table_;
    Array<Digits, L::kCount> digits_;
};

template <class K>
Comb* new_comb(const Curve& curve) {
    return new CombWalk<typename K::Lanes, typename K::Window>(curve);
}

}  // namespace ecbench
