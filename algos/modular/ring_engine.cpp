#include "algos/modular/ring_engine.hpp"

namespace ecbench {
namespace {

class RingEngine final : public ModularEngine {
public:
    RingEngine(std::unique_ptr<Ring> ring, Operation operation, const PowerPlan& plan)
        : ring_(std::move(ring)), lanes_(ring_->lanes()), operation_(operation), power_(*ring_, plan) {}

    void set_up(ModularProblems problems) override {
        in_lanes(problems, [this](ModularProblems lanes) {
            const int words = ring_->set_up(lanes);
            operands_.reserve(2 * words);
            if (operation_ == Operation::kModExp) power_.set_up(lanes, words);
        });
    }

    void compute(ModularProblems problems) override {
        in_lanes(problems, [this](ModularProblems lanes) { compute_lanes(lanes); });
    }

    void rest() override { ring_->rest(); }
    ModularWork work() const override { return work_; }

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
        ring_->to_domain(x);
        Power::Steps steps{.products = 1};
        int conversions = 1;
        if (operation_ == Operation::kModMul) {
            ring_->multiply(x, x, y);  // With y outside the domain, the product is outside it too.
        } else if (operation_ == Operation::kModExp) {
            steps = power_.raise(x, lanes, words);
            ring_->from_domain(x);
            conversions = 2;
        } else {
            ring_->to_domain(y);
            for (int i = 0; i < kChainLength; ++i) ring_->multiply(x, x, y);
            ring_->from_domain(x);
            steps.products = kChainLength;
            conversions = 3;
        }
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            ring_->store(lanes[lane].result, x, static_cast<int>(lane));
        count(steps.products + (ring_->has_domain() ? conversions : 0), steps.squares, lanes.size());
    }

    void count(std::uint64_t products, std::uint64_t squares, std::size_t problems) {
        const FieldFloor floor = ring_->floor();
        work_.products += products * problems;
        work_.squares += squares * problems;
        work_.problems += problems;
        work_.instruction = floor.instruction;
        work_.instructions += products * floor.per_product + squares * floor.per_square;
        work_.idle_lanes += lanes_ - problems;
    }

    std::unique_ptr<Ring> ring_;
    std::size_t lanes_;
    Operation operation_;
    Power power_;
    WordBuffer operands_;
    ModularWork work_;
};

}  // namespace

std::unique_ptr<ModularEngine> ring_engine(std::unique_ptr<Ring> ring, Operation operation,
                                           const PowerPlan& plan) {
    return std::make_unique<RingEngine>(std::move(ring), operation, plan);
}

}  // namespace ecbench
