#include "cli/survey/stages.hpp"

#include <set>

#include "cli/experiment/registry.hpp"
#include "cli/text/format.hpp"
#include "gpu/devices.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

enum class Batches { kAsWritten, kSaturating, kSaturatingDesigns };

struct StageRow {
    const char* paper;  ///< The survey's own experiments are in survey/gpu and survey/cpu.
    const char* id;
    int cores;  ///< That it needs. 0 stands for a GPU.
    Batches batches = Batches::kAsWritten;
    const char* file = nullptr;  ///< If its name is not the stage's.
};

constexpr auto kStageRows = std::to_array<StageRow>({
    {"gpu", "latency", 0},
    {"gpu", "throughput", 0, Batches::kSaturating},
    {"gpu", "designs", 0, Batches::kSaturatingDesigns},
    {"bos", "table-3", 0},
    {"antao", "table-6", 0},
    {"szerwinski", "table-3", 0},
    {"szerwinski", "table-2", 0},
    {"robert", "table-5", 2},
    {"martins", "table-8", 3},
    {"cpu", "scaling", 2},
    {"cpu", "leaderboard", 1},
    {"cpu", "peers", 1, Batches::kAsWritten, "headline"},
    {"cpu", "catalogue", 1, Batches::kAsWritten, "catalogue/libraries"},
    {"cpu", "speed", 1, Batches::kAsWritten, "speed"},
    {"cpu", "sums", 2},
    {"bos", "figure-1", 0},
    {"antao", "figure-7", 0},
    {"antao", "figure-8", 0},
    {"martins", "table-9", 0},
    {"gpu", "paper-kernels", 0, Batches::kSaturating},
});

/// The value of `device` that names one device. Throws UsageError or Unavailable.
int resolved_device(const std::string& device) {
    Case sample = Case::of(find_algorithm({}, "gpu-window"));
    if (!device.empty()) assign(sample, kDevice.name, {device, {"--device"}});
    resolve_device(sample.settings);
    return sample.settings.get(kDevice);
}

/// 1, 2, 4 and so on, and all.
Axis worker_counts() {
    std::vector<int> counts;
    const int all = std::min(cores().usable(), Case::kMaxWorkers);
    for (int count = 1; count < all; count *= 2) counts.push_back(count);
    counts.push_back(all);
    return make_axis({"survey"}, "workers", joined(counts, ","));
}

void read_stage(Stage& stage, const StageRow& row, std::optional<int> device, bool quick) {
    const bool own = stage.name.paper == "gpu" || stage.name.paper == "cpu";
    const std::filesystem::path file =
        survey_experiments() / (row.file != nullptr ? row.file : (own ? "survey" : "") / stage.name.path());
    stage.experiment = Experiment::read(file.string() + ".json", quick);
    stage.experiment.presentation.quick = quick;
    stage.experiment.method.patience.reset();  // A long wait for calm would starve the other stages.
    if (stage.name.id == "scaling") stage.experiment.override_axis(worker_counts());
    stage.experiment.resolve = [=](Case& spec) {
        if (spec.algorithm->on_device) spec.settings.set(kDevice, device.value());
        spec.workers = std::min(spec.workers, cores().usable());
        if (own) spec.batch *= spec.workers;  // So that each has the same work on any machine.
        spec.resolve();
        if (!spec.skip_reason.empty() || spec.threads() <= cores().usable()) return;
        spec.skip_reason = fmt::format("it needs {} cores", spec.threads());
        spec.unavailable = true;
    };
}

}  // namespace

std::filesystem::path survey_experiments() {
    std::filesystem::path root = find_resource("experiments", "survey");
    if (root.empty())
        throw Unavailable("survey cannot find its experiments; install ecbench, or use scripts/bundle");
    return root;
}

std::vector<Stage> survey_stages(const std::string& device, bool quick) {
    const std::string no_gpu = device.empty() ? why_no_gpu() : "";
    const std::optional<int> chosen = no_gpu.empty() ? std::optional(resolved_device(device)) : std::nullopt;
    return mapped(kStageRows, [&](const StageRow& row) {
        Stage stage{.name = {row.paper, row.id},
                    .skip_reason = row.cores == 0 ? no_gpu : "",
                    .saturates = row.batches != Batches::kAsWritten,
                    .compares_designs = row.batches == Batches::kSaturatingDesigns};
        if (row.cores > cores().usable()) stage.skip_reason = fmt::format("it needs {} cores", row.cores);
        if (stage.skip_reason.empty()) read_stage(stage, row, chosen, quick);
        return stage;
    });
}

std::vector<Case> kernel_cases_of(const Plan& plan) {
    std::vector<Case> cases;
    std::set<std::string> names;
    for (const PlannedCase* planned : plan.cases()) {
        const Case& spec = planned->spec;
        if (spec.algorithm->on_device && spec.skip_reason.empty() && names.insert(kernel_name(spec)).second)
            cases.push_back(spec);
    }
    return cases;
}

std::string kernel_name(const Case& spec) {
    std::string name(spec.algorithm->name);
    for (const Settings::Entry& entry : spec.settings.entries()) {
        if (entry.value && entry.option != &kDevice) name += " " + spec.settings.assignment(*entry.option);
    }
    if (spec.sharing != Sharing::kNone) name += fmt::format(" shared={}", text_of(spec.sharing));
    return fmt::format("{} on {}", name, spec.workload());
}

}  // namespace ecbench
