#include "cli/survey/survey.hpp"
#include "cli/system/generated.hpp"

#include "cli/run/run.hpp"
#include "cli/survey/page.hpp"
#include "cli/survey/saturation.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "gpu/devices.hpp"
#include "threads/clock.hpp"

namespace ecbench {
namespace {

struct OutOfTime : std::exception {};

Provenance origin_here(std::span<const Stage> stages) {
    // The first stage that runs has kernels if any has, and all use one device.
    const Experiment& experiment = find_in(stages, "", &Stage::skip_reason)->experiment;
    Recorder recorder(experiment);
    for (const Case& kernel : kernel_cases_of(Plan(experiment, {}, ""))) recorder.add_device_of(kernel);
    return recorder.here();
}

/// The designs of one algorithm share a batch, which is searched for with the first.
std::string work_of(const Case& kernel) {
    return fmt::format("{} on {}", kernel.algorithm->name, kernel.workload());
}

}  // namespace

Survey::Survey(std::span<const Stage> stages, Runner& runner, const std::filesystem::path& folder, bool fresh)
    : stages_(stages),
      runner_(runner),
      folder_(folder),
      lock_(folder),
      notes_(SurveyNotes::open(folder, origin_here(stages), fresh)) {
    enlist(folder_, {});
    for (const Stage& stage : stages_) {
        if (fresh && std::filesystem::exists(folder_ / stage.name.path()))
            const ResultStore emptied(folder_ / stage.name.path(), true);
    }
    save();
}

bool Survey::take(std::int64_t deadline, bool only_check) {
    std::vector<const Stage*> left;
    for (const Stage& stage : stages_) {
        if (stage.skip_reason.empty()) left.push_back(&stage);
    }
    // At first no stage gets over half of the time that is left, so that a slow one does not starve the rest.
    for (const int parts : {2, 1}) {
        for (const Stage* stage : std::exchange(left, {})) {
            const std::int64_t now = now_ns();
            if (now >= deadline || !attempt(*stage, now + (deadline - now) / parts, only_check))
                left.push_back(stage);
        }
    }
    return left.empty();
}

bool Survey::attempt(const Stage& stage, std::int64_t deadline, bool only_check) {
    deadline_ = deadline;
    note(fmt::format("{}, for at most {}", stage.name.path().string(),
                     duration_text(static_cast<double>(deadline - now_ns()) / 1e9)));
    try {
        const std::vector<Case> kernels = kernel_cases_of(Plan(stage.experiment, {}, ""));
        for (const Case& kernel : kernels) check(kernel, stage.experiment.method, only_check);
        if (only_check) return true;
        std::map<std::string, int> batches;
        for (const Case& kernel : kernels) {
            if (stage.saturates && !batches.contains(work_of(kernel)))
                batches[work_of(kernel)] = batch_for(kernel, stage.experiment);
        }
        time(stage, batches);
        return true;
    } catch (const OutOfTime&) {
        return false;
    }
}

void Survey::check(const Case& kernel, const Method& method, bool only_check) {
    KernelCheck result{kernel_name(kernel)};
    KernelCheck* known = find_in(notes_.checks, result.kernel, &KernelCheck::kernel);
    if (known != nullptr && (known->fault.empty() || checked_now_.contains(result.kernel))) return;
    try {
        watch_clock();
        result.checked = runner_.check(kernel, method.time_limit, [this](double) { watch_clock(); });
    } catch (const Unavailable& reason) {
        // Its record will say why. A mere check writes none, and must not pass without it.
        if (!only_check) return;
        result.fault = reason.what();
        complain(fmt::format("{} could not be checked: {}", result.kernel, result.fault));
    } catch (const Inapplicable&) {
        return;
    } catch (const std::runtime_error& error) {
        result.fault = error.what();
        complain(fmt::format("{} failed its check: {}", result.kernel, result.fault));
    }
    checked_now_.insert(result.kernel);
    (known != nullptr ? *known : notes_.checks.emplace_back()) = result;
    save();
}

int Survey::batch_for(const Case& kernel, const Experiment& experiment) {
    BatchSearch* search = find_in(notes_.searches, work_of(kernel), &BatchSearch::work);
    if (search == nullptr) search = &notes_.searches.emplace_back(BatchSearch{work_of(kernel)});
    const auto rate_at = [&](int batch) {
        if (const int* tried = find_in(search->batches, batch))
            return search->ops_per_second[tried - search->batches.data()];
        watch_clock();
        Case trial = kernel;
        trial.batch = batch;
        const Method method{1, 2, experiment.method.time_limit};
        const Outcome outcome =
            runner_.run(experiment.seed, method, {&trial, 1}, [this](double) { watch_clock(); }).front();
        if (!outcome.timed()) return 0.0;
        search->batches.push_back(batch);
        search->ops_per_second.push_back(1e9 * batch / summarize(outcome.samples).min);
        notes_.save(folder_);
        return search->ops_per_second.back();
    };
    constexpr int kWarp = 32;
    search->saturating =
        saturating_batch(kWarp * device_of(kernel.settings).info().units, Case::kMaxBatch, rate_at);
    save();
    return search->saturating;
}

void Survey::time(const Stage& stage, const std::map<std::string, int>& batches) {
    Experiment experiment = stage.experiment;
    experiment.resolve = [&](Case& spec) {
        if (const auto found = batches.find(work_of(spec)); found != batches.end() && found->second > 0)
            spec.batch = found->second;
        stage.experiment.resolve(spec);
    };
    const Plan plan(experiment, {}, "");
    experiment.presentation.ids = plan.ids();
    Run run(experiment, plan, folder_ / stage.name.path(), false);
    enlist(folder_, {stage.name});
    Progress progress;
    const auto show = [&](double fraction, const std::string& workload) {
        watch_clock();
        progress.show(fraction, workload);
    };
    run.measure(runner_, show, [this] { save(); });
}

void Survey::watch_clock() const {
    if (now_ns() >= deadline_) throw OutOfTime();
}

void Survey::save() const {
    notes_.save(folder_);
    write_generated(folder_ / "survey.md", survey_page(stages_, notes_, Reproduction(folder_)));
}

bool Survey::conclude(bool only_check) const {
    save();
    const Reproduction results(folder_);
    results.write_documents(folder_);
    const Table table = stages_table(stages_, notes_, results);
    if (only_check)
        fmt::print("{}\n", joined(mapped(table.notes, printable), "\n"));
    else
        print({&table, 1});
    const auto has_bad = [](const Reproduction::Item& item) {
        return std::ranges::any_of(item.stored.records, &Record::is_bad);
    };
    return std::ranges::none_of(results.items(), has_bad) &&
           std::ranges::all_of(notes_.checks, &std::string::empty, &KernelCheck::fault);
}

}  // namespace ecbench
