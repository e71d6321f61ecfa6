#include "gpu/device_multiplier.hpp"

#include "gpu/conveyor.hpp"
#include "gpu/field_source.hpp"
#include "gpu/packing.hpp"

namespace ecbench {
namespace {

class DeviceMultiplier final : public Multiplier, public OnDevice {
public:
    DeviceMultiplier(Device& device, const Curve& curve, KernelPlan plan)
        : device_(device),
          kernel_(device, std::move(plan)),
          scalar_words_(scalar_words(curve) + 1),
          conveyor_(device) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        const std::size_t n = kernel_.plan.limbs;
        times_ = {};
        conveyor_.run(
            {kernel_, problems.size(), scalar_words_ + 2 * n, 2 * n + 1},
            [this, &problems](std::size_t first, std::size_t count, std::uint32_t* records) {
                pack(problems.subspan(first, count), records);
            },
            [this, &results](std::size_t first, std::size_t count, const std::uint32_t* records) {
                unpack(results.subspan(first, count), records);
            },
            times_);
    }

    const DeviceInfo& device() const override { return device_.info(); }
    DeviceTimes last_call() const override { return times_; }

private:
    void pack(std::span<const ScalarProblem> problems, std::uint32_t* records) const {
        const KernelPlan& plan = kernel_.plan;
        for (const ScalarProblem& problem : problems) {
            records = pack_limbs(records, scalar_words_, 32, problem.k.words);
            records = pack_limbs(records, plan.limbs, plan.limb_bits, problem.point.x.words);
            records = pack_limbs(records, plan.limbs, plan.limb_bits, problem.point.y.words);
        }
    }

    void unpack(std::span<AffinePoint> results, const std::uint32_t* records) const {
        const int n = kernel_.plan.limbs;
        for (AffinePoint& result : results) {
            unpack_limbs(result.x.words, records, n, kernel_.plan.limb_bits);
            unpack_limbs(result.y.words, records + n, n, kernel_.plan.limb_bits);
            result.infinity = false;
            if (records[2 * n] != 0) result = kInfinity;
            records += 2 * n + 1;
        }
    }

    Device& device_;
    LoadedKernel kernel_;
    int scalar_words_;  ///< With the word of 0 after them.
    Conveyor conveyor_;
    DeviceTimes times_;
};

}  // namespace

std::unique_ptr<Multiplier> device_multiplier(Device& device, const Curve& curve, KernelPlan plan) {
    return std::make_unique<DeviceMultiplier>(device, curve, std::move(plan));
}

}  // namespace ecbench
