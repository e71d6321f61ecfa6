#include "cli/measure/modular_workload.hpp"

#include <nlohmann/json.hpp>

#include "cli/measure/device_log.hpp"
#include "cli/measure/floor.hpp"
#include "cli/text/integers.hpp"
#include "threads/workers.hpp"

namespace ecbench {

void require_equal(Operation operation, const ModularInput& input, WordSpan result, WordSpan expected) {
    if (std::equal(result.begin(), result.end(), expected.begin(), expected.end())) return;
    const auto text = [](WordSpan words) { return hex_text(to_integer(words)); };
    throw WrongResult(concat(name_of(operation), " of ", text(input.a), " and ", text(input.b), " modulo ",
                             text(input.modulus->words()), " gave ", text(result), ", not ", text(expected)));
}

class ModularTrial final : public Trial {
public:
    ModularTrial(ModularWorkload& workload, Case& spec)
        : workload_(workload),
          pool_(workload.pools_.at(spec.sharing)),
          spec_(spec),
          batch_(spec.batch),
          words_(words_for(spec.bits)),
          pool_size_(Workload::pool_size(workload.method_, spec.batch)),
          engine_(prepare_workers(*spec.algorithm, spec.task(), spec.settings, spec.workers)),
          device_(engine_.get()) {}

    void load(int call) override {
        const auto& source = call < 0 ? pool_.warm_up : pool_.inputs;
        const std::size_t period = call < 0 ? source.size() : pool_size_;
        first_ = static_cast<std::size_t>(std::abs(call)) * batch_;
        for (std::size_t i = 0; i < batch_; ++i)
            workload_.problems_[i] = source[(first_ + i) % period].problem(result(i));
        std::fill_n(result(0), batch_ * words_, ~Word{0});
        engine_->set_up(problems());
    }

    void run() override { engine_->compute(problems()); }

    std::size_t check() override {
        device_.note_call();
        for (std::size_t i = 0; i < batch_; ++i) {
            const std::size_t index = (first_ + i) % pool_size_;
            std::vector<Word>& expected = pool_.expected[index];
            if (expected.empty()) expected = reference_answer(spec_.operation, pool_.inputs[index]);
            require_equal(spec_.operation, pool_.inputs[index], {result(i), words_}, expected);
        }
        return batch_;
    }

    int operations_per_call() const override { return spec_.batch * operations_per_problem(); }
    void rest() override { engine_->rest(); }

    void describe(Json& record) override {
        device_.describe(record);
        const ModularWork work = engine_->work();
        if (work.idle_lanes > 0 && spec_.measure == Measure::kTime)
            record["warnings"].push_back("idle-lanes");
        const auto operations = static_cast<double>(work.problems * operations_per_problem());
        if (spec_.measure == Measure::kOperations) {
            record["operations"]["field"] = {{"multiply", static_cast<double>(work.products) / operations},
                                             {"square", static_cast<double>(work.squares) / operations}};
        } else if (work.instruction != MultiplyInstruction::kNone) {
            record["floor"] = floor_json(work.instruction,
                                         static_cast<double>(work.instructions) / operations, spec_.workers);
        }
    }

private:
    int operations_per_problem() const {
        return spec_.operation == Operation::kModMulChain ? kChainLength : 1;
    }
    ModularProblems problems() const { return {workload_.problems_.data(), batch_}; }
    Word* result(std::size_t i) { return &workload_.results_[i * words_]; }

    ModularWorkload& workload_;
    ModularWorkload::Pool& pool_;
    Case spec_;
    std::size_t batch_;
    std::size_t words_;
    std::size_t pool_size_;
    std::unique_ptr<ModularEngine> engine_;
    DeviceLog device_;
    std::size_t first_ = 0;
};

std::unique_ptr<Trial> ModularWorkload::prepare(Case& spec) {
    Pool& pool = pools_[spec.sharing];
    const auto inputs = [&](Word seed, std::size_t count) {
        return random_inputs(task_.operation, task_.bits, spec.sharing, seed, count);
    };
    if (pool.warm_up.empty()) pool.warm_up = inputs(~seed_, kWarmUpInputs);
    if (const std::size_t size = pool_size(method_, spec.batch); size > pool.inputs.size()) {
        pool.inputs = inputs(seed_, size);
        pool.expected.resize(size);
    }
    problems_.resize(std::max<std::size_t>(problems_.size(), spec.batch));
    results_.resize(problems_.size() * words_for(task_.bits));
    return std::make_unique<ModularTrial>(*this, spec);
}

}  // namespace ecbench
