// Finds a survey's kernels by running its cases on a device that only takes note of their sources.

#include "cli/survey/survey.hpp"
#include "cli/system/jobs.hpp"
#include "cli/verify/checker.hpp"
#include "gpu/devices.hpp"
#include "gpu/prebuilt.hpp"

namespace ecbench {
namespace {

/// CUDA's limits on every architecture.
constexpr int kMostThreadsInBlock = 1024;
constexpr std::size_t kSharedBytesInBlock = 48 << 10;

struct IdleKernel final : Kernel {
    int max_block() const override { return kMostThreadsInBlock; }
    void set_tables(std::span<const std::uint32_t> /*words*/) override {}
};

class IdleStream final : public Stream {
public:
    explicit IdleStream(const BufferSizes& sizes) : words_(std::max(sizes.in, sizes.out)) {}

    std::uint32_t* input() override { return words_.data(); }
    const std::uint32_t* output() override { return words_.data(); }
    void upload(std::size_t /*words*/) override {}
    void launch(const Kernel& /*kernel*/, std::size_t /*blocks*/, int /*block*/,
                const KernelArguments& /*arguments*/) override {}
    void download(std::size_t /*words*/) override { std::ranges::fill(words_, 0); }
    StreamTimes wait() override { return {}; }

private:
    std::vector<std::uint32_t> words_;
};

class NotingDevice final : public Device {
public:
    explicit NotingDevice(std::vector<std::string>& sources) : sources_(sources) {}

    const DeviceInfo& info() const override { return info_; }
    std::unique_ptr<Kernel> compile(const std::string& source) override {
        append_once(sources_, source);
        return std::make_unique<IdleKernel>();
    }
    std::unique_ptr<Stream> make_stream(const BufferSizes& sizes) override {
        return std::make_unique<IdleStream>(sizes);
    }

private:
    std::vector<std::string>& sources_;
    DeviceInfo info_{.memory_bytes = 1 << 30,
                     .max_buffer_bytes = 1 << 30,
                     .shared_bytes = kSharedBytesInBlock,
                     .max_block = kMostThreadsInBlock};
};

/// A kernel may depend on the moduli, so it gets all the inputs of its check and of its timing.
void load_kernels_of(const Experiment& experiment) {
    constexpr int kWholePool = 1100;
    Checker checker = Checker::usual();
    Workloads workloads(experiment.seed, experiment.method);
    for (Case& spec : kernel_cases_of(Plan(experiment, {}, ""))) {
        spec.batch = kWholePool;
        try {
            TimedCase timed(spec, workloads.of(spec), experiment.method);
            timed.load(-1);
            timed.load(0);
            checker.check(spec);
        } catch (const WrongResult&) {   // Nothing was computed.
        } catch (const Inapplicable&) {  // The survey will skip it too.
        } catch (const Unavailable&) {
        }
    }
}

}  // namespace

std::size_t precompile_survey(int architecture, const std::filesystem::path& folder) {
    static std::vector<std::string> sources;
    Runtime runtime;
    runtime.devices.push_back(std::make_unique<NotingDevice>(sources));
    replace_runtime(Api::kCuda, std::move(runtime));
    const Prebuilt kernels = Prebuilt::start(created(folder), architecture);
    for (const Stage& stage : survey_stages("", false)) {
        if (stage.skip_reason.empty()) load_kernels_of(stage.experiment);
    }
    for (const char* file : {"gpu-speed.json", "survey/gpu/sanitizer.json"})
        load_kernels_of(Experiment::read(survey_experiments() / file, false));
    for_each_on_cores(sources.size(), "compiling", [&](std::size_t i) { kernels.add(sources[i]); });
    return sources.size();
}

}  // namespace ecbench
