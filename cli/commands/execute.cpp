#include "cli/commands/execute.hpp"

#include <unistd.h>

#include <iostream>

#include "cli/measure/estimate.hpp"
#include "cli/results/chrome_trace.hpp"
#include "cli/results/record.hpp"
#include "cli/results/report.hpp"
#include "cli/results/store.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

int dry_run(const Plan& plan, const Experiment& experiment) {
    std::size_t skipped = 0;
    for (const CaseGroup& group : plan.groups()) {
        for (const PlannedCase* planned : group) {
            const Case& spec = planned->spec;
            std::string line = concat(spec.workload(), "  ", printable(spec.name()));
            if (spec.batch != 1) line += concat(" batch=", spec.batch);
            if (spec.workers != 1) line += concat(" workers=", spec.workers);
            if (spec.sharing != Sharing::kNone)
                line += concat(" shared=", kSharingNames.at(static_cast<int>(spec.sharing)));
            if (!spec.skip_reason.empty()) line += concat("  (skipped: ", spec.skip_reason, ")");
            skipped += spec.skip_reason.empty() ? 0 : 1;
            std::cout << line << "\n";
        }
    }
    std::cout << counted(plan.size(), "case")
              << (skipped > 0 ? concat(", ", skipped, " of them skipped") : "") << "; estimated time: about "
              << duration_text(estimate_seconds(plan.groups(), experiment)) << "\n";
    return kSuccess;
}

class Run {
public:
    Run(const Experiment& experiment, const Plan& plan, const RunArguments& arguments)
        : plan_(plan),
          presentation_{{"format", kRecordFormat},
                        {"name", experiment.name},
                        {"figures", experiment.figures},
                        {"tables", experiment.tables}},
          rounds_(experiment.seed, experiment.method),
          recorder_(experiment, rounds_.cycle_source()) {
        if (arguments.output.empty()) return;
        store_.emplace(arguments.output, arguments.fresh);
        store_->require_same_origin(recorder_.machine(), recorder_.build());
        store_->save_presentation(presentation_);
    }

    void measure() {
        std::vector<CaseGroup> pending;
        for (const CaseGroup& group : plan_.groups()) {
            CaseGroup& rest = pending.emplace_back();
            for (const PlannedCase* planned : group) {
                const Json* finished = store_ ? store_->finished(planned->id) : nullptr;
                finished != nullptr ? records_.push_back(*finished) : rest.push_back(planned);
            }
        }
        const std::size_t resumed = records_.size();
        if (resumed > 0)
            note(concat("Resuming: ", resumed, " of ", counted(plan_.size(), "case"),
                        " already done; --fresh starts over."));
        Progress progress;
        for (const CaseGroup& group : pending) {
            if (group.empty()) continue;
            const std::string activity = group.front()->spec.workload();
            measure_group(group, [&](double fraction) {
                const double done = static_cast<double>(records_.size() - resumed) +
                                    fraction * static_cast<double>(group.size());
                progress.show(done / static_cast<double>(plan_.size() - resumed), activity);
            });
        }
    }

    int finish(bool must_run) const {
        std::cout << render(report_tables(records_, presentation_), Format::kTable, use_colour(STDOUT_FILENO))
                  << std::flush;
        if (store_) {
            const Json trace = chrome_trace(records_);
            if (!trace.is_null())
                write_atomically(store_->file().parent_path() / "trace.json", json_text(trace) + "\n");
            note(concat("Results of ", counted(records_.size(), "case"), " are in ", store_->file().string(),
                        "."));
        }
        if (bad_ > 0) return kWrongOrFailed;
        const auto skipped = [](const Json& record) { return record.at("status") == "skipped"; };
        if (must_run && !unavailable_.empty() && std::all_of(records_.begin(), records_.end(), skipped)) {
            throw Unavailable(unavailable_);
        }
        return kSuccess;
    }

private:
    void measure_group(const CaseGroup& group, const std::function<void(double)>& progress) {
        // Baselines from outside the group are timed again with it, and not recorded again.
        CaseGroup timed = group;
        const auto place_of = [&](const PlannedCase* c) {
            return std::find(timed.begin(), timed.end(), c) - timed.begin();
        };
        for (const PlannedCase* planned : group) {
            const bool needed = planned->baseline != nullptr && planned->spec.skip_reason.empty();
            if (needed && place_of(planned->baseline) == std::ssize(timed))
                timed.push_back(planned->baseline);
        }
        std::vector<Case> cases;
        for (const PlannedCase* planned : timed) cases.push_back(planned->spec);

        recorder_.start_group();
        const std::vector<Outcome> outcomes = rounds_.run(cases, progress);
        for (const Outcome& outcome : outcomes) announce(outcome);
        const std::size_t first = records_.size();
        for (std::size_t i = 0; i < group.size(); ++i) {
            const auto baseline = place_of(group[i]->baseline);
            records_.push_back(recorder_.record(
                *group[i], outcomes[i], baseline < std::ssize(timed) ? &outcomes[baseline] : nullptr));
        }
        try {
            if (store_) store_->add(std::span(records_).subspan(first));
        } catch (const UsageError&) {
            warn("these records could not be stored, and go to standard output instead");
            for (std::size_t i = first; i < records_.size(); ++i) std::cout << json_text(records_[i]) << "\n";
            throw;
        }
    }

    void announce(const Outcome& outcome) {
        if (outcome.spec.unavailable) unavailable_ = outcome.reason;
        if (outcome.status != Status::kWrong && outcome.status != Status::kFailed) return;
        ++bad_;
        complain(concat(printable(outcome.spec.name()), " on ", outcome.spec.workload(),
                        outcome.status == Status::kWrong ? " is wrong: " : " failed: ", outcome.reason));
    }

    const Plan& plan_;
    Json presentation_;
    Rounds rounds_;
    Recorder recorder_;
    std::optional<ResultStore> store_;
    std::vector<Json> records_;
    int bad_ = 0;
    std::string unavailable_;
};

}  // namespace

int execute(Experiment& experiment, const RunArguments& arguments, bool must_run, const Registry& registry) {
    if (arguments.quick) experiment.make_quick();
    for (const std::string& assignment : arguments.sets) experiment.set(assignment, registry);
    const Plan plan(experiment, arguments.filters, arguments.shard, registry);
    if (arguments.dry_run) return dry_run(plan, experiment);
    if (plan.size() == 0)
        note("This shard is empty: cases that are compared stay together, and the others took them all.");
    Run run(experiment, plan, arguments);
    run.measure();
    return run.finish(must_run);
}

Experiment experiment_from(const CaseArguments& cases, const Registry& registry) {
    Experiment experiment{.name = "bench"};
    const Location where{"command line"};
    Sweep& sweep = experiment.sweeps.emplace_back(Sweep{{}, where});
    sweep.axes.push_back(make_axis(where, "algorithm", join(cases.algorithms, ","), registry));
    const auto add = [&](std::string_view key, const std::vector<std::string>& values) {
        if (!values.empty())
            experiment.override_axis(make_axis({concat("--", key)}, key, join(values, ","), registry));
    };
    add("curve", cases.curves);
    add("bits", cases.bits);
    add("operation", cases.operations);
    return experiment;
}

}  // namespace ecbench
