#include "gpu/device_engine.hpp"

#include <map>

#include "algos/reference/integer.hpp"
#include "gpu/conveyor.hpp"
#include "gpu/packing.hpp"

namespace ecbench {
namespace {

struct DeviceConstants {
    DeviceConstants(const Modulus& modulus, int r_bits)
        : r_squared(to_words((mpz_class(1) << 2 * r_bits) % to_integer(modulus.words()))),
          inverse(static_cast<std::uint32_t>(negative_inverse(modulus.words()[0]))) {}

    std::vector<Word> r_squared;
    std::uint32_t inverse;
};

class DeviceEngine final : public ModularEngine, public OnDevice {
public:
    DeviceEngine(Device& device, Operation operation, ModularKernels kernels)
        : device_(device),
          power_(operation == Operation::kModExp),
          kernels_(std::move(kernels)),
          conveyor_(device) {}

    void set_up(ModularProblems problems) override {
        in_jobs(problems, [this](const DeviceJob& job, ModularProblems run) {
            for (const ModularProblem& problem : run) problem.modulus->derive<DeviceConstants>(r_bits(job));
            conveyor_.reserve(job);
        });
    }

    void compute(ModularProblems problems) override {
        times_ = {};
        in_jobs(problems, [this](const DeviceJob& job, ModularProblems run) {
            const auto pack = [&](std::size_t first, std::size_t count, std::uint32_t* records) {
                for (const ModularProblem& problem : run.subspan(first, count))
                    records = pack_record(records, problem, job);
            };
            const auto unpack = [&](std::size_t first, std::size_t count, const std::uint32_t* records) {
                const KernelPlan& plan = job.kernel.plan;
                for (const ModularProblem& problem : run.subspan(first, count)) {
                    unpack_limbs({problem.result, problem.modulus->words().size()}, records, plan.limbs,
                                 plan.limb_bits);
                    records += plan.limbs;
                }
            };
            conveyor_.run(job, std::cref(pack), std::cref(unpack), times_);
        });
    }

    const DeviceInfo& device() const override { return device_.info(); }
    DeviceTimes last_call() const override { return times_; }

private:
    static int r_bits(const DeviceJob& job) { return job.kernel.plan.limbs * job.kernel.plan.limb_bits; }
    static int exponent_words(std::uint32_t bits) { return static_cast<int>((bits + 31) / 32 + 1); }

    /// Consecutive problems of one size are a job, at the length of their longest exponent.
    template <class Visit>
    void in_jobs(ModularProblems problems, Visit visit) {
        while (!problems.empty()) {
            const int first_bits = problems.front().modulus->bits();
            const int size = kernels_.size_for(first_bits);
            std::size_t count = 0;
            int bits = 0;
            for (; count < problems.size(); ++count) {
                const int next_bits = problems[count].modulus->bits();
                if (next_bits != first_bits && kernels_.size_for(next_bits) != size) break;
                if (power_) bits = std::max(bits, problems[count].b_bits);
            }
            visit(job_for(size, count, bits), problems.first(count));
            problems = problems.subspan(count);
        }
    }

    DeviceJob job_for(int size, std::size_t count, int bits) {
        // A thread's share of a launch. Even at a microsecond for each product of two limbs, as when
        // every thread waits for global memory, that is under half a second.
        constexpr std::size_t kLimbProducts = 400'000;
        auto found = loaded_.find(size);
        if (found == loaded_.end()) found = loaded_.try_emplace(size, device_, kernels_.plan_for(size)).first;
        const KernelPlan& plan = found->second.plan;
        const std::size_t limbs = plan.limbs;
        const std::size_t in_step = kernels_.products_in_step * plan.floor / plan.width;
        return {.kernel = found->second,
                .count = count,
                .words_in = 4 * limbs + 1 + exponent_words(bits),
                .words_out = limbs,
                .bits = static_cast<std::uint32_t>(bits),
                .steps = static_cast<std::uint32_t>(kernels_.steps_for(size, bits)),
                .steps_in_launch = static_cast<std::uint32_t>(kLimbProducts / in_step)};
    }

    std::uint32_t* pack_record(std::uint32_t* record, const ModularProblem& problem,
                               const DeviceJob& job) const {
        static constexpr Word kOne = 1;
        const KernelPlan& plan = job.kernel.plan;
        const auto& constants = problem.modulus->derived<DeviceConstants>(r_bits(job));
        for (const WordSpan number :
             {problem.a_words(), problem.modulus->words(), WordSpan(constants.r_squared),
              power_ ? WordSpan(&kOne, 1) : problem.b_words()})
            record = pack_limbs(record, plan.limbs, plan.limb_bits, number);
        *record++ = constants.inverse;
        return pack_limbs(record, exponent_words(job.bits), 32, power_ ? problem.b_words() : WordSpan{});
    }

    Device& device_;
    bool power_;
    ModularKernels kernels_;
    std::map<int, LoadedKernel> loaded_;
    Conveyor conveyor_;
    DeviceTimes times_;
};

}  // namespace

std::unique_ptr<ModularEngine> device_engine(Device& device, Operation operation, ModularKernels kernels) {
    return std::make_unique<DeviceEngine>(device, operation, std::move(kernels));
}

}  // namespace ecbench
