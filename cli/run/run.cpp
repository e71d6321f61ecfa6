#include "cli/run/run.hpp"

#include <iostream>
#include <set>
#include <unordered_map>

#include "cli/analysis/claims.hpp"
#include "cli/report/report.hpp"
#include "cli/run/revision.hpp"
#include "cli/store/store.hpp"
#include "cli/system/generated.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {

namespace {

/// Whether the record is what timing the case now would give. The caller has compared the code. One that was
/// wrong or failed gets another try, as does one that the machine may be able to run now.
bool is_current(const Record& record, const PlannedCase& planned, const Plan& plan) {
    if (record.unavailable) return record.reason == planned.spec.skip_reason;
    if (record.status != Status::kOk) return record.status == Status::kSkipped;
    // A measurement is never replaced by its absence.
    if (planned.spec.unavailable || (record.baseline && plan.lacks_baseline(record.baseline->id)))
        return true;
    return std::ranges::all_of(
        planned.rivals, [&](const PlannedCase* rival) { return contains(record.rivals, rival->unlabelled); });
}

/// The groups in which some two cases share too few calm stretches for a ratio.
std::set<std::string> groups_without_calm(std::span<const Record> stored) {
    std::set<std::string> names;
    const Records probed =
        keep(pointers_to(stored), [](const Record& record) { return !record.calm_mask.empty(); });
    for (const Records& group : grouped(probed, &Record::group)) {
        for (const Record* a : group) {
            const auto shares_calm = [&](const Record* b) {
                return has_calm(calm_in_both(a->calm_mask, b->calm_mask));
            };
            if ((a->baseline && !a->baseline->speedup) || !std::ranges::all_of(group, shares_calm))
                names.insert(a->group);
        }
    }
    return names;
}

std::set<std::string> groups_of_unclear_claims(std::span<const Record> stored, const Plan& plan,
                                               const Experiment& experiment) {
    std::set<std::string> ids;
    for (const PlannedCase* planned : plan.cases()) ids.insert(planned->id);
    const Records asked_for =
        keep(pointers_to(stored), [&](const Record& record) { return ids.contains(record.id); });
    std::set<std::string> names;
    for (const JudgedClaim& claim : judge_claims(asked_for, experiment.presentation.claims, "")) {
        for (const Record* record : claim.wanting) names.insert(record->group);
    }
    return names;
}

std::unordered_map<std::string, const Record*> by_id_or_request(const std::vector<Record>& records) {
    std::unordered_map<std::string, const Record*> found;
    for (const Record& record : records) found[record.id] = &record;
    for (const Record& record : records) {
        if (!record.request.empty()) found.try_emplace(record.request, &record);
    }
    return found;
}

}  // namespace

Run::Run(const Experiment& experiment, const Plan& plan, const std::filesystem::path& folder, bool fresh)
    : experiment_(experiment), recorder_(experiment) {
    for (const PlannedCase* planned : plan.cases()) recorder_.add_device_of(planned->spec);
    if (folder.empty()) {
        pending_ = plan.groups();
        return;
    }
    store_.emplace(folder, fresh);
    std::vector<Record> stored = store_->read();
    require_same_origin(plan, stored);
    if (const std::vector<Record> renamed = relabel(stored, plan, experiment); !renamed.empty()) {
        store_->replace(pointers_to(stored), pointers_to(renamed));
        note("Cases that have only a new label keep their times.");
    }
    Presentation presentation = experiment.presentation;
    Standing standing = stored.empty() ? Standing() : Standing(store_->presentation());
    revise(standing, stored, plan, experiment);
    standing.store_in(presentation);
    store_->save_presentation(presentation);
    ShardLog shards = plan.shard() ? store_->shards() : ShardLog{};
    if (plan.shard())
        log_shard(shards, {plan.shard()->number, plan.shard()->count, plan.fingerprint(), plan.ids()});
    store_->save_shards(shards);
    resume(plan, stored);
}

void Run::require_same_origin(const Plan& plan, std::span<const Record> stored) const {
    Definitions definitions;
    Record ours;
    std::set<std::tuple<const Algorithm*, const Curve*, Toolchain>> seen;
    for (const PlannedCase* planned : plan.cases()) {
        for (const PlannedCase* c : {planned, planned->baseline}) {
            if (c == nullptr || !seen.emplace(c->spec.algorithm, c->spec.curve, c->spec.toolchain).second)
                continue;
            ours = {{}, recorder_.provenance(c->spec)};
            ours.keys = c->spec.keys();
            definitions.add(ours);
        }
    }
    for (const Record& record : stored) {
        std::string other = origin_difference(record, recorder_.here());
        if (other.empty() && !record.names.empty()) other = "a machine or build that merge has named";
        if (other.empty()) other = definitions.add(record);
        if (other.empty()) continue;
        throw UsageError(
            "{} holds results of {}; pass --fresh to start over and keep them beside the new ones, or choose "
            "another folder with -o",
            file().string(), other);
    }
}

void Run::resume(const Plan& plan, const std::vector<Record>& stored) {
    const auto by_id = by_id_or_request(stored);
    std::set<std::string> unfinished = groups_without_calm(stored);
    unfinished.merge(groups_of_unclear_claims(stored, plan, experiment_));
    for (const CaseGroup& group : plan.groups()) {
        CaseGroup rest;
        for (const PlannedCase* planned : group) {
            const auto found = by_id.find(by_id.contains(planned->id) ? planned->id : planned->request);
            const Record* record = found != by_id.end() ? found->second : nullptr;
            const bool is_own = record != nullptr && (record->id == planned->id || planned->spec.unavailable);
            if (is_own && is_current(*record, *planned, plan) &&
                (planned->spec.unavailable || !unfinished.contains(record->group))) {
                if (planned->spec.unavailable) unavailable_ = planned->spec.skip_reason;
                records_.push_back(*record);
                continue;
            }
            if (is_own || (record != nullptr && record->unavailable)) stored_records_[planned->id] = *record;
            rest.push_back(planned);
        }
        if (!rest.empty()) pending_.push_back(rest);
    }
}

void Run::measure(Runner& runner,
                  const std::function<void(double fraction, const std::string& workload)>& progress,
                  const std::function<void()>& after_group) {
    double total = 0;
    for (const CaseGroup& group : pending_) total += static_cast<double>(group.size());
    double done = 0;
    for (const CaseGroup& group : std::exchange(pending_, {})) {
        const std::string workload = group.front()->spec.workload();
        const auto size = static_cast<double>(group.size());
        measure_group(runner, group, [&](double fraction) {
            const double left = runner.patience_left();
            progress((done + fraction * size) / total,
                     left > 0 ? fmt::format("{}: waiting up to {:.0f} s for a quiet machine", workload, left)
                              : workload);
        });
        done += size;
        if (after_group) after_group();
    }
    if (const Json trace = store_ ? chrome_trace(records_) : Json(); !trace.is_null())
        write_generated(file().parent_path() / "trace.json", json_text(trace) + "\n");
}

bool Run::measured_nothing() const {
    return std::ranges::count(records_, Status::kSkipped, &Record::status) == std::ssize(records_);
}

int Run::earlier_calm(const CaseGroup& group) const {
    std::vector<int> counts;
    for (const PlannedCase* planned : group) {
        const auto earlier = stored_records_.find(planned->id);
        if (earlier == stored_records_.end()) return 0;
        if (!earlier->second.calm_mask.empty())
            counts.push_back(static_cast<int>(count_calm(earlier->second.calm_mask)));
    }
    return counts.empty() ? 0 : std::ranges::min(counts);
}

void Run::add_earlier_samples(TimedGroup& group) const {
    // Samples pair up only if all come from the same rounds.
    std::set<std::string> groups;
    for (const auto& [planned, outcome] : group) {
        const auto earlier = stored_records_.find(planned->id);
        if (!outcome.timed()) continue;
        if (earlier == stored_records_.end() || earlier->second.samples_ns.empty() ||
            earlier->second.calm_mask.empty() != outcome.calm_mask.empty())
            return;
        groups.insert(earlier->second.group);
    }
    for (auto& [planned, outcome] : group) {
        if (groups.size() == 1 && outcome.timed()) outcome.add_earlier(stored_records_.at(planned->id));
    }
}

void Run::store_from(std::size_t first) {
    std::set<std::string> superseded;
    Records fresh;
    for (Record& record : std::span(records_).subspan(first)) {
        const auto earlier = stored_records_.extract(record.id);
        if (earlier && earlier.mapped().status == Status::kOk && record.status == Status::kSkipped) {
            record = earlier.mapped();
            continue;
        }
        if (earlier) superseded.insert(earlier.mapped().id);
        fresh.push_back(&record);
    }
    if (superseded.empty()) return store_->append(fresh);
    const std::vector<Record> stored = store_->read();
    std::array<Records, 2> kept_and_replaced;
    for (const Record& record : stored) kept_and_replaced.at(superseded.count(record.id)).push_back(&record);
    append(kept_and_replaced[0], fresh);
    store_->replace(kept_and_replaced[0], kept_and_replaced[1]);
}

void Run::measure_group(Runner& runner, const CaseGroup& group, const std::function<void(double)>& progress) {
    // Baselines from outside the group are timed again with it, and not recorded again.
    CaseGroup timed = group;
    const auto place_of = [&](const PlannedCase* c) {
        return std::find(timed.begin(), timed.end(), c) - timed.begin();
    };
    for (const PlannedCase* planned : group) {
        if (!planned->spec.skip_reason.empty()) continue;
        for (const PlannedCase* rival : planned->rivals) append_once(timed, rival);
    }

    const Baselines baselines = mapped(timed, [&](const PlannedCase* planned) {
        return contains(timed, planned->baseline) ? static_cast<int>(place_of(planned->baseline)) : -1;
    });

    recorder_.start_group();
    Method method = experiment_.method;
    method.earlier_calm = earlier_calm(group);
    const std::vector<Outcome> outcomes =
        runner.run(experiment_.seed, method, mapped(timed, &PlannedCase::spec), progress, baselines);
    TimedGroup together;
    for (std::size_t i = 0; i < timed.size(); ++i) {
        if (outcomes[i].spec.unavailable) unavailable_ = outcomes[i].reason;
        any_bad_ = announce_if_bad(outcomes[i]) || any_bad_;
        together[timed[i]] = outcomes[i];
    }
    add_earlier_samples(together);
    const std::size_t first = records_.size();
    for (const PlannedCase* planned : group) records_.push_back(recorder_.record(*planned, together));
    try {
        if (store_) store_from(first);
    } catch (const UsageError&) {
        warn("these records could not be stored, and go to standard output instead");
        for (std::size_t i = first; i < records_.size(); ++i)
            std::cout << json_text(records_[i].stored) << "\n";
        throw;
    }
}

}  // namespace ecbench
