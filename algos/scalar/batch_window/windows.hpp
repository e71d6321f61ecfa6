// One multiplication in each lane, by signed fixed windows. No branch and no address depends on a scalar, and
// OddWindows keeps every denominator from 0, so no lane can disturb another.
//
// A group of vectors shares each inversion by Montgomery's trick: those of the affine table, that of the
// results, and with affine steps that of every step. L is PrimeLanes or BinaryLanes.
#pragma once

#include "algos/base/buffer.hpp"
#include "algos/engine/multiplier.hpp"
#include "algos/scalar/lane_points.hpp"
#include "algos/scalar/odd_windows.hpp"
#include "algos/scalar/table_scan.hpp"

namespace ecbench {

template <class L, WindowSteps C>
class BatchWindow final : public Multiplier {
    using F = typename L::Field;
    using Entry = typename C::Entry;
    using Projective = typename C::Projective;

public:
    BatchWindow(const Curve& curve, const OddWindows& windows, Steps steps)
        : equation_(curve),
          windows_(windows),
          affine_(steps == Steps::kAffine),
          entries_(windows.entries()),
          group_(affine_ ? 128 : 32),
          bundles_(group_),
          tables_(group_ * entries_),
          inverses_(group_ * (entries_ / 2 + 1)),
          earlier_(group_ * (entries_ / 2 + 1)) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t first = 0; first < problems.size(); first += group_ * L::kCount) {
            const std::size_t left = problems.size() - first;
            count_ = left < group_ * L::kCount ? left : group_ * L::kCount;
            load(&problems[first]);
            fill_tables();
            affine_ ? walk_affine() : walk_projective();
            unload(&problems[first], &results[first]);
        }
    }

    /// The problems that share each inversion.
    std::size_t grain() const override { return group_ * L::kCount; }

    /// The table and the walk. The few products around each inversion are left out.
    Work work(std::size_t count) const override {
        const auto cost = [](StepCost step, int shared = 0) { return step.instructions<L>(shared); };
        const int twice = cost(C::kAffineTwiceCost, 3);
        const int add = cost(C::kAffineAddCost, 3);
        const int w = windows_.window;
        int digit = affine_ ? w * twice + add : (w - 1) * cost(C::kTwiceCost) + cost(C::kTwiceAddCost);
        if (windows_.splits())
            digit += affine_ ? add + cost({}, 1) : cost(C::kTwiceAddCost, 1) - cost(C::kTwiceCost);
        const std::size_t vectors = vectors_for(count);
        return {L::kInstruction,
                static_cast<double>(vectors) *
                    ((w - 1) * twice + (entries_ - 1) * add + (windows_.digits - 1) * digit),
                vectors * L::kCount - count};
    }

private:
    /// What one vector keeps.
    struct Bundle {
        Projective sum;
        Entry point;
        Entry entry;
        typename L::Numbers digits;
    };

    static std::size_t vectors_for(std::size_t count) { return (count + L::kCount - 1) / L::kCount; }
    std::size_t vectors() const { return vectors_for(count_); }
    Entry* table(std::size_t v) { return &tables_[v * entries_]; }

    /// Turns each sum into the point beside it.
    [[gnu::noinline]] void normalise() {
        for (std::size_t v = 0; v < vectors(); ++v) inverses_[v] = bundles_[v].sum.z;
        invert_all<L>(inverses_.data(), earlier_.data(), vectors());
        for (std::size_t v = 0; v < vectors(); ++v)
            bundles_[v].point = C::to_entry(bundles_[v].sum, inverses_[v]);
    }

    /// Idle lanes repeat the last problem.
    void load(const ScalarProblem* problems) {
        for (std::size_t v = 0; v < vectors(); ++v) {
            typename L::Numbers x;
            typename L::Numbers y;
            for (std::size_t lane = 0, i = v * L::kCount; lane < L::kCount; ++lane, ++i) {
                const ScalarProblem& problem = problems[i < count_ ? i : count_ - 1];
                x[lane] = problem.point.x;
                y[lane] = problem.point.y;
                windows_.recode(bundles_[v].digits[lane], problem.k);
            }
            if constexpr (C::kEntryIsAffine)
                bundles_[v].point = {L::load(x), L::load(y)};
            else
                bundles_[v].sum = enter_form<C>({L::load(x), L::load(y)}, equation_);
        }
        if constexpr (!C::kEntryIsAffine) normalise();
    }

    /// With one inversion: entry n + j of each table becomes entry j plus the point, for each j below n, and
    /// then the point is doubled if asked for.
    [[gnu::noinline]] void extend(std::size_t n, bool doubling) {
        F* inverse = inverses_.data();
        for (std::size_t v = 0; v < vectors(); ++v) {
            for (std::size_t j = 0; j < n; ++j)
                *inverse++ = C::denominator(table(v)[j], bundles_[v].point, equation_);
            if (doubling) *inverse++ = C::denominator(bundles_[v].point, equation_);
        }
        invert_all<L>(inverses_.data(), earlier_.data(), inverse - inverses_.data());
        inverse = inverses_.data();
        for (std::size_t v = 0; v < vectors(); ++v) {
            Entry& point = bundles_[v].point;
            for (std::size_t j = 0; j < n; ++j)
                table(v)[n + j] = C::add_affine(table(v)[j], point, *inverse++, equation_);
            if (doubling) point = C::twice_affine(point, *inverse++, equation_);
        }
    }

    /// Entry j is (2j + 1)·P. With n entries the point is 2n·P, and adding it gives n more.
    void fill_tables() {
        for (std::size_t v = 0; v < vectors(); ++v) table(v)[0] = bundles_[v].point;
        extend(0, true);
        for (std::size_t n = 1; n < entries_; n *= 2) extend(n, 2 * n < entries_);
    }

    [[gnu::noinline]] Entry look_up(std::size_t v, int term) {
        Array<Word, L::kCount> indices;
        Array<Word, L::kCount> signs;
        for (int lane = 0; lane < L::kCount; ++lane) {
            const auto [index, negative] = windows_.digit(bundles_[v].digits[lane], term);
            indices[lane] = index;
            signs[lane] = negative;
        }
        Entry entry;
        scan_lanes<L>(entry, table(v), entries_, indices);
        if constexpr (C::kMayHaveGlv) {
            if (windows_.is_image(term)) entry = C::endomorphism(entry, equation_);
        }
        return C::negate_where(L::mask_of_bit(L::spread(signs), 0), entry);
    }

    void finish_sum(std::size_t v) {
        if constexpr (C::kMayHaveGlv) {
            if (windows_.splits())
                C::shift_and_add_completely(bundles_[v].sum, windows_.window, look_up(v, 1), look_up(v, 0),
                                            equation_.b, equation_);
        }
        if constexpr (C::kOtherForm) bundles_[v].sum = C::in_own_form(bundles_[v].sum, equation_);
    }

    [[gnu::noinline]] void walk_projective() {
        for (std::size_t v = 0; v < vectors(); ++v) {
            Projective& sum = bundles_[v].sum;
            sum = C::from_entry(look_up(v, windows_.terms() - 1));
            for (int term = windows_.terms() - 2; term >= windows_.unsafe_terms(); --term)
                C::shift_and_add(sum, windows_.doublings_before(term), look_up(v, term), equation_);
            finish_sum(v);
        }
        normalise();
    }

    [[gnu::noinline]] void walk_affine() {
        for (std::size_t v = 0; v < vectors(); ++v) bundles_[v].point = look_up(v, windows_.terms() - 1);
        for (int term = windows_.terms() - 2; term >= windows_.unsafe_terms(); --term) {
            for (int i = 0; i < windows_.doublings_before(term); ++i) extend(0, true);
            for (std::size_t v = 0; v < vectors(); ++v) {
                bundles_[v].entry = look_up(v, term);
                inverses_[v] = C::denominator(bundles_[v].point, bundles_[v].entry, equation_);
            }
            invert_all<L>(inverses_.data(), earlier_.data(), vectors());
            for (std::size_t v = 0; v < vectors(); ++v)
                bundles_[v].point =
                    C::add_affine(bundles_[v].point, bundles_[v].entry, inverses_[v], equation_);
        }
        if (!C::kOtherForm && !(C::kMayHaveGlv && windows_.splits())) return;
        for (std::size_t v = 0; v < vectors(); ++v) {
            bundles_[v].sum = C::from_entry(bundles_[v].point);
            finish_sum(v);
        }
        normalise();
    }

    void unload(const ScalarProblem* problems, AffinePoint* results) const {
        for (std::size_t v = 0; v < vectors(); ++v) {
            LanePoints<L, C>::write(results + v * L::kCount, count_ - v * L::kCount, bundles_[v].point);
        }
        for (std::size_t i = 0; i < count_; ++i) OddWindows::discard_if_zero(results[i], problems[i].k);
    }

    typename C::Equation equation_;
    OddWindows windows_;
    bool affine_;
    std::size_t entries_;
    /// Vectors that share inversions. With 32 the tables stay in a core's second cache, and the inversions
    /// take under 1% of a projective walk.
    std::size_t group_;
    std::size_t count_ = 0;  ///< The problems of this group.
    Buffer<Bundle> bundles_;
    Buffer<Entry> tables_;
    Buffer<F> inverses_;
    Buffer<F> earlier_;  ///< The product of the denominators before each.
};

template <class K>
Multiplier* new_batch_window(const Curve& curve, const OddWindows& windows, Steps steps) {
    return new BatchWindow<typename K::Lanes, typename K::Window>(curve, windows, steps);
}

}  // namespace ecbench
