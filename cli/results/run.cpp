#include "cli/results/run.hpp"

#include <iostream>

#include "cli/results/chrome_trace.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {

Run::Run(const Experiment& experiment, const Plan& plan, const std::filesystem::path& folder, bool fresh,
         const Json& presentation)
    : rounds_(experiment.seed, experiment.method), recorder_(experiment, rounds_.cycle_source()) {
    if (!folder.empty()) {
        store_.emplace(folder, fresh);
        store_->require_same_origin(recorder_.machine(), recorder_.build());
        Json stored{{"format", kRecordFormat}};
        stored.update(presentation);
        store_->save_presentation(stored);
    }
    for (const CaseGroup& group : plan.groups()) {
        CaseGroup rest;
        for (const PlannedCase* planned : group) {
            const Json* finished = store_ ? store_->finished(planned->id) : nullptr;
            finished != nullptr ? records_.push_back(*finished) : rest.push_back(planned);
        }
        if (!rest.empty()) pending_.push_back(rest);
    }
}

void Run::measure(const std::function<void(double fraction, const std::string& workload)>& progress) {
    double total = 0;
    for (const CaseGroup& group : pending_) total += static_cast<double>(group.size());
    double done = 0;
    for (const CaseGroup& group : std::exchange(pending_, {})) {
        const std::string workload = group.front()->spec.workload();
        const auto size = static_cast<double>(group.size());
        measure_group(group, [&](double fraction) { progress((done + fraction * size) / total, workload); });
        done += size;
    }
    if (const Json trace = store_ ? chrome_trace(records_) : Json(); !trace.is_null())
        write_atomically(file().parent_path() / "trace.json", json_text(trace) + "\n");
}

void Run::require_any_runnable() const {
    const auto skipped = [](const Json& record) { return record.at("status") == "skipped"; };
    if (!unavailable_.empty() && std::all_of(records_.begin(), records_.end(), skipped))
        throw Unavailable(unavailable_);
}

void Run::measure_group(const CaseGroup& group, const std::function<void(double)>& progress) {
    // Baselines from outside the group are timed again with it, and not recorded again.
    CaseGroup timed = group;
    const auto place_of = [&](const PlannedCase* c) {
        return std::find(timed.begin(), timed.end(), c) - timed.begin();
    };
    for (const PlannedCase* planned : group) {
        const bool needed = planned->baseline != nullptr && planned->spec.skip_reason.empty();
        if (needed && place_of(planned->baseline) == std::ssize(timed)) timed.push_back(planned->baseline);
    }
    std::vector<Case> cases;
    for (const PlannedCase* planned : timed) cases.push_back(planned->spec);

    recorder_.start_group();
    const std::vector<Outcome> outcomes = rounds_.run(cases, progress);
    for (const Outcome& outcome : outcomes) announce(outcome);
    const std::size_t first = records_.size();
    for (std::size_t i = 0; i < group.size(); ++i) {
        const auto baseline = place_of(group[i]->baseline);
        records_.push_back(recorder_.record(*group[i], outcomes[i],
                                            baseline < std::ssize(timed) ? &outcomes[baseline] : nullptr));
    }
    try {
        if (store_) store_->add(std::span(records_).subspan(first));
    } catch (const UsageError&) {
        warn("these records could not be stored, and go to standard output instead");
        for (std::size_t i = first; i < records_.size(); ++i) std::cout << json_text(records_[i]) << "\n";
        throw;
    }
}

void Run::announce(const Outcome& outcome) {
    if (outcome.spec.unavailable) unavailable_ = outcome.reason;
    if (outcome.status != Status::kWrong && outcome.status != Status::kFailed) return;
    any_bad_ = true;
    complain(concat(printable(outcome.spec.name()), " on ", outcome.spec.workload(),
                    outcome.status == Status::kWrong ? " is wrong: " : " failed: ", outcome.reason));
}

}  // namespace ecbench
