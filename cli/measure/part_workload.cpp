#include "cli/measure/part_workload.hpp"

#include <nlohmann/json.hpp>

#include "algos/curve/dispatch.hpp"
#include "cli/measure/floor.hpp"
#include "cli/measure/operation_counter.hpp"
#include "cli/measure/scalar_workload.hpp"
#include "cli/text/integers.hpp"

namespace ecbench {
namespace {

constexpr std::size_t kWarmUpCalls = 16;

/// Enough for five microseconds or more on the smallest field.
int repetitions(Operation operation) {
    if (operation == Operation::kFieldInvert) return 16;
    if (operation == Operation::kFieldMul || operation == Operation::kFieldSquare) return 2048;
    return is_point_part(operation) ? 256 : 512;
}

}  // namespace

class PartTrial final : public Trial {
public:
    PartTrial(PartWorkload& workload, Case& spec)
        : workload_(workload),
          spec_(spec),
          lanes_(spec.dependency == Dependency::kStream ? Part::kMaxLanes : 1),
          steps_(repetitions(spec.operation) / static_cast<int>(lanes_.size())),
          part_(spec.algorithm->prepare_part({*spec.curve, spec.settings}, spec.operation)) {}

    void load(int call) override {
        first_ = call >= 0 ? call : workload_.inputs_ + Part::kMaxLanes + -call % kWarmUpCalls;
        for (std::size_t i = 0; i < lanes_.size(); ++i) lanes_[i] = workload_.start(first_ + i);
        part_->load(lanes_, workload_.operand());
    }

    void run() override { part_->run(steps_); }

    std::size_t check() override {
        std::fill(lanes_.begin(), lanes_.end(), kUnwritten);
        part_->store(lanes_);
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            // Both z and z + 1 solve the equation that the half-trace is for.
            if (spec_.operation == Operation::kFieldHalfTrace) lanes_[i].x.words[0] &= ~Word{1};
            if (lanes_[i] == workload_.expected(first_ + i, steps_)) continue;
            throw WrongResult(concat(steps_,
                                     " steps from x = ", hex_text(to_integer(workload_.start(first_ + i).x)),
                                     " gave x = ", hex_text(to_integer(lanes_[i].x))));
        }
        return lanes_.size();
    }

    int operations_per_call() const override { return repetitions(spec_.operation); }

    void describe(Json& record) override {
        if (spec_.algorithm->peer) return;
        OperationCounts counts = count_one_step();
        if (spec_.measure == Measure::kOperations) {
            record["operations"] = counts_json(counts, 1);
            return;
        }
        const FieldFloor floor = field_floor({*spec_.curve, spec_.settings});
        const std::uint64_t instructions =
            counts[Count::kMultiply] * floor.per_product + counts[Count::kSquare] * floor.per_square;
        if (instructions > 0)
            record["floor"] = floor_json(floor.instruction, static_cast<double>(instructions));
    }

private:
    OperationCounts count_one_step() {
        OperationCounts counts;
        const auto part = spec_.algorithm->prepare_part(
            {.curve = *spec_.curve, .settings = spec_.settings, .counts = &counts}, spec_.operation);
        part->load({&workload_.start(0), 1}, workload_.operand());
        counts = {};
        part->run(1);
        return counts;
    }

    PartWorkload& workload_;
    Case spec_;
    std::vector<AffinePoint> lanes_;
    int steps_;
    std::unique_ptr<Part> part_;
    std::size_t first_ = 0;
};

PartWorkload::PartWorkload(const Curve& curve, Operation operation, Word seed, const Method& method)
    : reference_(Reference::of(curve)),
      operation_(operation),
      inputs_(method.inputs),
      pool_(random_problems(*reference_, seed, inputs_ + kWarmUpCalls + 2 * Part::kMaxLanes + 1)) {}

std::unique_ptr<Trial> PartWorkload::prepare(Case& spec) {
    return std::make_unique<PartTrial>(*this, spec);
}

const AffinePoint& PartWorkload::expected(std::size_t index, int steps) {
    const auto [answer, is_new] = expected_.try_emplace({index, steps});
    if (is_new) answer->second = reference_->repeat(operation_, steps, start(index), operand());
    return answer->second;
}

}  // namespace ecbench
