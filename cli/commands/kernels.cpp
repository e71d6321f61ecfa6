#include <unistd.h>

#include <iostream>

#include "cli/commands/execute.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/system/jobs.hpp"
#include "cli/text/format.hpp"
#include "cli/text/table.hpp"
#include "cli/text/terminal.hpp"
#include "gpu/description.hpp"
#include "gpu/inspection.hpp"
#include "gpu/nvrtc.hpp"

namespace ecbench {
namespace {

struct ListedKernel {
    Case spec;
    KernelPlan plan;
    int architecture;
    std::optional<Inspection> found{};
    std::string skip_reason{};
};

/// Each algorithm gets the curves or the sizes that were named, or without either, its usual ones.
std::vector<Case> kernel_cases(const Arguments& arguments) {
    const Location where{"command line"};
    Arguments named = arguments;
    std::vector<std::string> curves = std::exchange(named.curves, {});
    std::vector<std::string> bits = std::exchange(named.bits, {});
    for (const Algorithm& algorithm : registry()) {
        if (arguments.algorithms.empty() && algorithm.on_device)
            named.algorithms.emplace_back(algorithm.name);
    }
    Experiment experiment = experiment_from(named);
    experiment.set(arguments.sets);
    if (find_axis(experiment.overrides, "device") != nullptr)
        throw UsageError("kernels needs no device; choose a GPU with --arch");

    if (curves.empty() && bits.empty()) {
        for (const Curve& curve : papers_curves()) {
            if (curve.model == &kWeierstrass) curves.emplace_back(curve.name);
        }
        bits = {"1024", "2048", "4096"};
    }
    const Axis algorithms = std::exchange(experiment.sweeps, {}).front().axes.front();
    for (const Axis::Value& name : algorithms.values) {
        const Algorithm& algorithm = find_algorithm(name.where, name.text);
        if (!algorithm.on_device)
            throw UsageError("{} runs on the processor, and has no kernel", algorithm.name);
        const bool on_curves = algorithm.works_on(Domain::kCurve);
        if ((on_curves ? curves : bits).empty()) continue;
        const Axis sizes =
            make_axis(where, on_curves ? "curve" : "bits", joined(on_curves ? curves : bits, ","));
        experiment.sweeps.push_back({{{algorithms.key, {name}, where}, sizes}, where});
    }
    return experiment.unresolved_cases();
}

KernelPlan plan_of(Case& spec) {
    spec.settings.mark_unused(spec.operation);
    spec.require_applicable();
    for (const GpuAlgorithm& gpu : gpu_algorithms()) {
        if (gpu.description.name == spec.algorithm->name) return gpu.plan(spec.task(), spec.settings);
    }
    throw Inapplicable("it has no kernel");
}

/// On every core, since each takes seconds.
void inspect_all(std::vector<ListedKernel>& kernels) {
    for_each_on_cores(kernels.size(), "compiling", [&](std::size_t i) {
        try {
            kernels[i].found = inspect(kernels[i].plan, kernels[i].architecture);
        } catch (const Inapplicable& reason) {
            kernels[i].skip_reason = reason.what();
        }
    });
}

Json kernel_json(const ListedKernel& kernel) {
    const Inspection& found = *kernel.found;
    Json json = Archive::write(kernel.spec.keys());
    for (const char* key : {"batch", "workers", "shared", "device"}) json.erase(key);
    json.update({{"name", kernel.spec.name()},
                 {"arch", fmt::format("sm_{}", kernel.architecture)},
                 {"registers", found.registers},
                 {"spill_bytes", found.spill_bytes},
                 {"stack_bytes", found.stack_bytes},
                 {"shared_bytes", found.shared_bytes},
                 {"occupancy", Archive::write(found.occupancy)},
                 {"multiplies", found.product ? Json(found.product->multiplies) : Json()},
                 {"other_instructions", found.product ? Json(found.product->others) : Json()},
                 {"floor", kernel.plan.floor}});
    return json;
}

Table kernel_table(std::span<const ListedKernel> kernels) {
    Table table{.notes = {"Multiplies and others are the instructions of one product; the floor is a "
                          "schoolbook's multiplies."}};
    for (const char* heading : {"kernel", "curve", "bits", "arch", "block", "registers", "spill bytes",
                                "shared bytes", "occupancy", "multiplies", "floor", "others"})
        table.columns.push_back({heading, table.columns.size() > 1});
    for (const ListedKernel& kernel : kernels) {
        const Inspection& found = kernel.found.value();
        CaseKeys keys = kernel.spec.keys();
        table.rows.push_back({kernel.spec.name(), keys.curve, keys.bits ? fmt::to_string(*keys.bits) : "",
                              fmt::format("sm_{}", kernel.architecture),
                              member_of(keys.options, kBlockSize.name).text, fmt::to_string(found.registers),
                              fmt::to_string(found.spill_bytes), fmt::to_string(found.shared_bytes),
                              found.occupancy ? fmt::format("{:.0f}%", 100 * *found.occupancy) : "",
                              found.product ? fmt::to_string(found.product->multiplies) : "",
                              fmt::to_string(kernel.plan.floor),
                              found.product ? fmt::to_string(found.product->others) : ""});
    }
    table.drop_empty_columns();
    return table;
}

}  // namespace

int kernels_command(const Arguments& arguments) {
    std::vector<Case> specs = kernel_cases(arguments);
    const std::vector<int> targets = read_architectures("--arch", arguments.architectures);
    const auto skip = [](const Case& spec, const std::string& reason) {
        note(fmt::format("Skipped {} on {}: {}.", spec.name(), spec.workload(), reason));
    };
    std::vector<ListedKernel> kernels;
    for (Case& spec : specs) {
        try {
            const KernelPlan plan = plan_of(spec);
            for (const int architecture : targets) kernels.push_back({spec, plan, architecture});
        } catch (const Inapplicable& reason) {
            skip(spec, reason.what());
        }
    }
    if (nvdisasm_path().empty())
        warn("without nvdisasm no instructions are counted; scripts/install-dependencies fetches it");
    inspect_all(kernels);

    Json list = Json::array();
    for (const ListedKernel& kernel : kernels)
        kernel.found ? list.push_back(kernel_json(kernel)) : skip(kernel.spec, kernel.skip_reason);
    if (list.empty()) throw UsageError("no kernel applies to these curves, sizes and options");
    std::erase_if(kernels, [](const ListedKernel& kernel) { return !kernel.found; });
    const Table table = kernel_table(kernels);
    arguments.json ? void(std::cout << json_text(list, 2) << "\n") : print({&table, 1});
    return kSuccess;
}

std::vector<int> read_architectures(const char* flag, const std::string& list) {
    if (const std::string problem = nvrtc_problem(); !problem.empty()) throw Unavailable(problem);
    const std::vector<int> known = nvrtc_architectures();
    const auto names = mapped(known, [](int architecture) { return fmt::format("sm_{}", architecture); });
    const std::vector<std::string_view> valid(names.begin(), names.end());
    return mapped(split(list, ','), [&](const std::string& name) {
        return known[find_name({flag}, "architecture", name, valid)];
    });
}

}  // namespace ecbench
