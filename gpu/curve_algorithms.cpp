// The scalar multiplications on a device: their options, and the kernel that each setting gives.
#include "gpu/description.hpp"
#include "gpu/field_source.hpp"
#include "gpu/ladder_schedule.hpp"

namespace ecbench {
namespace {

void resolve_jacobian(const Task& task, Settings& settings) {
    const Curve& curve = *task.curve;
    if (!suits(Reduction::kSpecial, curve, settings.get(kGpuLimbs)))
        throw Inapplicable("the prime of {} is too far from a power of two for NIST's reduction", curve.name);
    resolve_block(settings, 128, 1);
}

KernelPlan build_jacobian(const Task& task, const Settings& settings) {
    const Curve& curve = *task.curve;
    KernelPlan plan = plan_on_field(curve, {Reduction::kSpecial, settings.get(kGpuLimbs)},
                                    {.block = settings.get(kBlockSize)});
    plan.include("jacobian.cl");
    plan.include("binary_method.cl");
    plan.include("field_probe.cl");
    return plan;
}

constexpr Option kLadderLanes{
    .name = "lanes",
    .help = "threads that work on one multiplication; it takes the next power of two",
    .min = 2,
    .max = 7,
    .fallback = 7};
constexpr std::array<Choice, 3> kReductionChoices{{{"special", Reduction::kSpecial},
                                                   {"montgomery", Reduction::kMontgomery},
                                                   {"sparse", Reduction::kSparse}}};
constexpr Option kReduction{
    .name = "reduction",
    .help = "Bos's redundant form, Montgomery's for any prime, or Montgomery's by a NIST prime's few digits",
    .choices = kReductionChoices,
    .selects_code = true};

int ladder_width(const Settings& settings) {
    return static_cast<int>(std::bit_ceil(settings.get<unsigned>(kLadderLanes)));
}

void resolve_lane_ladder(const Task& task, Settings& settings) {
    const Curve& curve = *task.curve;
    if (!settings.has(kReduction)) settings.set(kReduction, fastest_reduction(curve));
    if (!suits(settings.get<Reduction>(kReduction), curve))
        throw Inapplicable("the prime of {} does not have the shape for reduction={}", curve.name,
                           kReduction.text_of(settings.get(kReduction)));
    resolve_block(settings, 64, ladder_width(settings));
}

KernelPlan build_lane_ladder(const Task& task, const Settings& settings) {
    const Curve& curve = *task.curve;
    const auto reduction = settings.get<Reduction>(kReduction);
    // Bos's own field keeps his inversion too.
    KernelPlan plan =
        plan_on_field(curve, {.reduction = reduction, .division_steps = reduction != Reduction::kSpecial},
                      {.block = settings.get(kBlockSize), .width = ladder_width(settings)});
    LadderSchedule schedule(settings.get(kLadderLanes), curve.kind_of_a());
    std::vector<std::int64_t> kinds;
    std::vector<std::int64_t> words;
    for (LadderSchedule::Step& step : schedule.steps) {
        kinds.push_back(step.kind);
        step.tasks.resize(plan.width);
        for (const auto& [result, first, second] : step.tasks)
            words.push_back(result | first << 8 | second << 16);
    }
    plan.shared_words = plan.block / plan.width * (schedule.slots * (plan.limbs | 1) | 1);
    plan.define("SLOTS", schedule.slots);
    plan.define("STEPS", std::ssize(kinds));
    plan.table("u32", "KINDS", kinds);
    plan.table("u32", "SCHEDULE", words);
    plan.include("ladder_recovery.cl");
    plan.include("lane_ladder.cl");
    plan.include("field_probe.cl");
    return plan;
}

}  // namespace

GpuAlgorithm gpu_jacobian() {
    return on_curves<resolve_jacobian, build_jacobian>(
        "gpu-jacobian", "Szerwinski and Güneysu's binary method, a thread for each multiplication",
        {&kGpuLimbs, &kBlockSize});
}

GpuAlgorithm gpu_lane_ladder() {
    return on_curves<resolve_lane_ladder, build_lane_ladder>(
        "gpu-lane-ladder", "Bos's ladder, on up to seven threads for each multiplication",
        {&kLadderLanes, &kReduction, &kBlockSize});
}

}  // namespace ecbench
