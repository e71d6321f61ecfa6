#include "cli/measure/scalar_workload.hpp"

#include <nlohmann/json.hpp>

#include "cli/measure/device_log.hpp"
#include "cli/measure/floor.hpp"
#include "cli/measure/operation_counter.hpp"
#include "cli/measure/thread_profile.hpp"
#include "cli/text/integers.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

std::string point_text(const AffinePoint& p) {
    if (p == kUnwritten) return "nothing";
    if (p == kInfinity) return "infinity";
    return concat("(", hex_text(to_integer(p.x)), ", ", hex_text(to_integer(p.y)), ")");
}

}  // namespace

void require_equal(const ScalarProblem& problem, const AffinePoint& result, const AffinePoint& expected) {
    if (result == expected) return;
    throw WrongResult(concat("k = ", hex_text(to_integer(problem.k)), " times ", point_text(problem.point),
                             " gave ", point_text(result), ", not ", point_text(expected)));
}

class ScalarTrial final : public Trial {
public:
    ScalarTrial(ScalarWorkload& workload, Case& spec)
        : workload_(workload),
          batch_(spec.batch),
          workers_(spec.workers),
          pool_size_(Workload::pool_size(workload.method_, spec.batch)),
          multiplier_(prepare_workers(*spec.algorithm, *spec.curve, spec.settings, spec.workers)),
          device_(multiplier_.get()) {
        if (spec.measure != Measure::kOperations) return;
        // The real one came first, so that options chosen by measuring come from real costs.
        auto counter = std::make_unique<OperationCounter>(spec);
        counter_ = counter.get();
        multiplier_ = std::move(counter);
    }

    void load(int call) override {
        const auto& source = call < 0 ? workload_.warm_up_ : workload_.pool_;
        const std::size_t period = call < 0 ? source.size() : pool_size_;
        first_ = static_cast<std::size_t>(std::abs(call)) * batch_;
        for (std::size_t i = 0; i < batch_; ++i) workload_.problems_[i] = source[(first_ + i) % period];
        std::fill_n(workload_.results_.begin(), batch_, kUnwritten);
    }

    void run() override {
        multiplier_->multiply({workload_.problems_.data(), batch_}, {workload_.results_.data(), batch_});
    }

    std::size_t check() override {
        device_.note_call();
        x_only_ =
            multiplier_->complete({workload_.problems_.data(), batch_}, {workload_.results_.data(), batch_});
        for (std::size_t i = 0; i < batch_; ++i) {
            require_equal(workload_.problems_[i], workload_.results_[i],
                          workload_.expected((first_ + i) % pool_size_));
        }
        return batch_;
    }

    int operations_per_call() const override { return static_cast<int>(batch_); }
    void rest() override { multiplier_->rest(); }

    void describe(Json& record) override {
        device_.describe(record);
        if (x_only_) record["warnings"].push_back("x-only");
        const LaneWork work = multiplier_->lane_work(batch_);
        if (work.idle_lanes > 0) record["warnings"].push_back("idle-lanes");
        if (work.instruction != MultiplyInstruction::kNone)
            record["floor"] =
                floor_json(work.instruction, work.instructions / static_cast<double>(batch_), workers_);
        if (counter_ != nullptr) record["operations"] = counter_->means();
        if (const auto rate = multiplier_->rescue_rate()) record["rescue_rate"] = *rate;
        if (auto* parallel = dynamic_cast<ParallelMultiplier*>(multiplier_.get())) {
            ProblemSet sample;
            for (std::size_t i = 0; i < std::min<std::size_t>(pool_size_, 32); ++i) {
                sample.problems.push_back(workload_.pool_[i]);
                sample.expected.push_back(workload_.expected(i));
            }
            profile_threads(*parallel, sample, record);
        }
    }

private:
    ScalarWorkload& workload_;
    std::size_t batch_;
    int workers_;
    std::size_t pool_size_;
    std::unique_ptr<Multiplier> multiplier_;
    DeviceLog device_;
    const OperationCounter* counter_ = nullptr;
    std::size_t first_ = 0;
    bool x_only_ = false;
};

ScalarWorkload::ScalarWorkload(const Curve& curve, Word seed, const Method& method)
    : reference_(Reference::of(curve)),
      seed_(seed),
      method_(method),
      warm_up_(random_problems(*reference_, ~seed, kWarmUpInputs)) {}

std::unique_ptr<Trial> ScalarWorkload::prepare(Case& spec) {
    if (const std::size_t size = pool_size(method_, spec.batch); size > pool_.size()) {
        pool_ = random_problems(*reference_, seed_, size);
        expected_.resize(size);
    }
    problems_.resize(std::max<std::size_t>(problems_.size(), spec.batch));
    results_.resize(problems_.size());
    return std::make_unique<ScalarTrial>(*this, spec);
}

const AffinePoint& ScalarWorkload::expected(std::size_t index) {
    std::optional<AffinePoint>& answer = expected_[index];
    if (!answer) answer = reference_->multiply(to_integer(pool_[index].k), pool_[index].point);
    return *answer;
}

}  // namespace ecbench
