// Straus's method: the wNAF digits of several scalars share one chain of doublings. Variable time.
#include "algos/scalar/algorithms.hpp"
#include "algos/scalar/groups.hpp"
#include "algos/scalar/left_to_right.hpp"

namespace ecbench {
namespace {

/// The odd multiples of several points, and their images under GLV's map, as entries.
class OddMultiples {
public:
    OddMultiples(const Endomorphism* glv, int width, std::size_t points)
        : glv_(glv),
          width_(width),
          each_(digit_sizes(width)),
          entries_(points * each_),
          images_(glv != nullptr ? entries_.size() : 0) {}

    /// With one inversion.
    void make(const Group& group, std::span<const ScalarProblem> terms) {
        const std::span used = std::span(entries_).first(terms.size() * each_);
        for (std::size_t i = 0; i < terms.size(); ++i)
            write_odd_multiples(group, used.subspan(i * each_, each_), terms[i].point);
        group.make_table(used);
        for (std::size_t i = 0; glv_ != nullptr && i < used.size(); ++i)
            group.endomorphism(images_[i], used[i], 1);
    }

    void recode(Digits& digits, const Natural& k) const {
        glv_ != nullptr ? digits.assign(glv_->split(k, false), width_) : digits.assign(k, width_);
    }
    const Point& entry(std::size_t point, Digit digit) const {
        return (digit.image ? images_ : entries_)[point * each_ + digit.index()];
    }
    std::size_t size() const { return entries_.size() + images_.size(); }

private:
    const Endomorphism* glv_;
    int width_;
    std::size_t each_;
    std::vector<Point> entries_;
    std::vector<Point> images_;
};

/// The additions of several scalars, in a list for each position.
class Interleaving {
public:
    explicit Interleaving(std::size_t scalars) {
        additions_.reserve(scalars * Digits::kCapacity);
        heads_.fill(kEnd);
    }

    void add(const Natural& k, const OddMultiples& multiples, std::size_t point) {
        multiples.recode(digits_, k);
        for (const Digit digit : digits_) {
            additions_.push_back({&multiples.entry(point, digit), heads_[digit.position], digit.negative()});
            heads_[digit.position] = static_cast<int>(additions_.size()) - 1;
            top_ = std::max<int>(top_, digit.position);
        }
    }

    /// Leaves the lists empty.
    void walk(Point& sum, const Group& group) {
        group.set_neutral(sum);
        for (int position = top_; position >= 0; --position) {
            for (int i = std::exchange(heads_[position], kEnd); i != kEnd; i = additions_[i].next)
                group.twice_add(sum, std::exchange(top_, position) - position, *additions_[i].entry,
                                additions_[i].negative);
        }
        group.twice(sum, sum, std::exchange(top_, 0));
        additions_.clear();
    }

private:
    static constexpr int kEnd = -1;

    struct Addition {
        const Point* entry;
        int next;
        bool negative;
    };

    Digits digits_;
    std::vector<Addition> additions_;
    std::array<int, Digits::kCapacity> heads_{};
    int top_ = 0;  ///< The highest position that the sum has not passed.
};

class DoubleBaseStraus final : public BatchEngine<DoubleBaseBatch> {
public:
    DoubleBaseStraus(std::unique_ptr<Group> group, const Curve& curve, const Endomorphism* glv, int width)
        : group_(std::move(group)),
          of_generator_(glv, std::min(kGeneratorWidth, curve.order.bit_length()), 1),
          of_point_(glv, width, 1) {
        of_generator_.make(*group_, std::array{ScalarProblem{{}, curve.generator}});
    }

    void compute(DoubleBaseBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            of_point_.make(*group_, {&problems[i].term, 1});
            interleaving_.add(problems[i].g, of_generator_, 0);
            interleaving_.add(problems[i].term.k, of_point_, 0);
            Point sum;
            interleaving_.walk(sum, *group_);
            group_->to_affine(results[i], sum);
        }
    }

    std::size_t table_bytes() const override { return of_generator_.size() * sizeof(Point); }

private:
    /// Each bit more doubles the table, to save about two additions.
    static constexpr int kGeneratorWidth = 10;

    std::unique_ptr<Group> group_;
    OddMultiples of_generator_;
    OddMultiples of_point_;
    Interleaving interleaving_{2};
};

class MultiScalarStraus final : public BatchEngine<SumBatch> {
public:
    MultiScalarStraus(std::unique_ptr<Group> group, const Endomorphism* glv, int width)
        : group_(std::move(group)),
          block_(kBlockEntries / digit_sizes(std::max(width, 5))),
          multiples_(glv, width, block_),
          interleaving_(block_) {}

    void compute(SumBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            Point sum;
            group_->set_neutral(sum);
            for (std::span rest(problems[i].terms, problems[i].count); !rest.empty();) {
                const std::span block = rest.first(std::min(block_, rest.size()));
                rest = rest.subspan(block.size());
                add_block(sum, block);
            }
            group_->to_affine(results[i], sum);
        }
    }

private:
    /// Terms share their doublings in blocks whose tables stay in the cache. Longer ones would save 3% at
    /// most.
    static constexpr std::size_t kBlockEntries = 512;

    void add_block(Point& sum, std::span<const ScalarProblem> block) {
        multiples_.make(*group_, block);
        for (std::size_t i = 0; i < block.size(); ++i) interleaving_.add(block[i].k, multiples_, i);
        Point part;
        interleaving_.walk(part, *group_);
        group_->add(sum, sum, part, false);
    }

    std::unique_ptr<Group> group_;
    std::size_t block_;
    OddMultiples multiples_;
    Interleaving interleaving_;
};

constexpr Option kStrausWindow{.name = kWindow.name,
                               .help = "w of wNAF, for every point but the generator",
                               .min = kWindow.min,
                               .max = kWindow.max};

void resolve_straus(const Task& task, Settings& settings) {
    resolve_arithmetic(task, settings);
    resolve_endomorphism(*task.curve, settings);
    resolve_table_window(*task.curve, settings, usual_window(task.curve->field.bits()));
}

std::unique_ptr<Engine> prepare_straus(const Setup& setup) {
    const Endomorphism* glv = chosen_glv(setup.curve(), setup.settings);
    const int width = setup.settings.get(kStrausWindow);
    if (setup.task.operation == Operation::kDoubleBaseMul)
        return std::make_unique<DoubleBaseStraus>(make_group(setup), setup.curve(), glv, width);
    return std::make_unique<MultiScalarStraus>(make_group(setup), glv, width);
}

}  // namespace

Algorithm straus() {
    return {.name = "straus",
            .summary = "interleaved wNAF, with one chain of doublings for all the scalars",
            .factories = {{{Operation::kDoubleBaseMul, Operation::kMultiScalarMul}, prepare_straus}},
            .options = {&kStrausWindow, &kEndomorphism, &kCurveIsa, &kEncoding},
            .accepts = every_model(),
            .resolve = resolve_straus,
            .modules = modules_of<kGroupCode>};
}

}  // namespace ecbench
