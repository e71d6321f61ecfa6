// The modular operations, on any Ring.

#include "algos/modular/exponentiator.hpp"

namespace ecbench {
namespace {

class RingEngine final : public ModularEngine {
public:
    RingEngine(std::unique_ptr<Ring> ring, Operation operation, const ExponentiationPlan& plan, bool counts)
        : ring_(std::move(ring)),
          lanes_(ring_->lanes()),
          operation_(operation),
          exponentiator_(*ring_, plan),
          counts_(counts) {}

    void set_up(ModularProblems problems) override {
        in_lanes(problems, [this](ModularProblems lanes) {
            const int words = ring_->set_up(lanes);
            operands_.reserve(2 * words);
            if (operation_ == Operation::kModExp) exponentiator_.set_up(lanes, words);
        });
    }

    void compute(ModularProblems problems) override {
        in_lanes(problems, [this](ModularProblems lanes) { compute_lanes(lanes); });
    }

    void rest() override { ring_->rest(); }
    std::size_t grain() const override { return lanes_; }
    /// By the mean of all calls so far, since it depends on the exponents.
    Work work(std::size_t count) const override {
        const double each =
            problems_ == 0 ? 0 : static_cast<double>(instructions_) / static_cast<double>(problems_);
        return {ring_->floor().instruction, each * static_cast<double>(count),
                (lanes_ - count % lanes_) % lanes_};
    }

private:
    template <class Visit>
    void in_lanes(ModularProblems problems, Visit visit) const {
        for (std::size_t first = 0; first < problems.size(); first += lanes_)
            visit(problems.subspan(first, std::min(lanes_, problems.size() - first)));
    }

    /// Idle lanes get 0.
    void load(Word* number, ModularProblems lanes, WordSpan (ModularProblem::*operand)() const) {
        for (std::size_t lane = 0; lane < lanes_; ++lane)
            ring_->load(number, static_cast<int>(lane),
                        lane < lanes.size() ? (lanes[lane].*operand)() : WordSpan{});
    }

    void compute_lanes(ModularProblems lanes) {
        const int words = ring_->enter(lanes);
        Word* x = operands_.data();
        Word* y = x + words;
        load(x, lanes, &ModularProblem::a_words);
        if (operation_ != Operation::kModExp) load(y, lanes, &ModularProblem::b_words);
        ring_->to_montgomery(x);
        Exponentiator::Steps steps{.products = 1};
        int conversions = 1;
        if (operation_ == Operation::kModMul) {
            ring_->multiply(x, x, y);  // y is not in Montgomery form, so neither is the product.
        } else if (operation_ == Operation::kModExp) {
            steps = exponentiator_.raise(x, lanes, words);
            ring_->from_montgomery(x);
            conversions = 2;
        } else {
            ring_->to_montgomery(y);
            for (int i = 0; i < kChainLength; ++i) ring_->multiply(x, x, y);
            ring_->from_montgomery(x);
            steps.products = kChainLength;
            conversions = 3;
        }
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            ring_->store(lanes[lane].result, x, static_cast<int>(lane));
        count(steps.products + (ring_->uses_montgomery_form() ? conversions : 0), steps.squares,
              lanes.size());
    }

    void count(std::uint64_t products, std::uint64_t squares, std::size_t problems) {
        const FieldFloor floor = ring_->floor();
        problems_ += problems;
        instructions_ += products * floor.per_product + squares * floor.per_square;
        if (!counts_) return;
        performed[Count::kMultiply] += products * problems;
        performed[Count::kSquare] += squares * problems;
    }

    std::unique_ptr<Ring> ring_;
    std::size_t lanes_;
    Operation operation_;
    Exponentiator exponentiator_;
    bool counts_;
    WordBuffer operands_;
    std::uint64_t problems_ = 0;
    std::uint64_t instructions_ = 0;
};

}  // namespace

std::unique_ptr<ModularEngine> ring_engine(std::unique_ptr<Ring> ring, Operation operation,
                                           const ExponentiationPlan& plan, bool counts) {
    return std::make_unique<RingEngine>(std::move(ring), operation, plan, counts);
}

}  // namespace ecbench
