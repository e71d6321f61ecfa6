#include "cli/experiment/plan.hpp"

#include <map>
#include <unordered_set>

#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {

Plan::Plan(const Experiment& experiment, std::span<const std::string> filters, std::string_view shard) {
    if (!shard.empty()) shard_ = Shard::parse(shard);
    std::vector<Case> all = experiment.unresolved_cases();
    cases_.reserve(all.size());
    for (Case& spec : all) cases_.push_back({std::move(spec), ""});
    all = std::vector<Case>();
    resolve(experiment);
    if (experiment.baseline) find_baselines(experiment);

    const Selector filter = read_filters(filters);
    CaseGroup kept;
    for (const PlannedCase& c : cases_) {
        if (c.spec.matches(filter)) kept.push_back(&c);
    }
    if (kept.empty()) throw UsageError("--filter: no case has {}", fmt::join(filters, " and "));
    // Which cases are repeated depends on the machine, so the shards are dealt before those are left out.
    if (shard_) {
        fingerprint_ = hex_id(stable_hash(fmt::format("{}{}", fingerprint_, archived(filter))));
        keep_shard(kept);
    }
    form_groups(kept);
}

void Plan::resolve(const Experiment& experiment) {
    std::unordered_set<std::string_view> ids;
    for (PlannedCase& c : cases_) {
        if (shard_)
            fingerprint_ = hex_id(stable_hash(fingerprint_ + c.spec.id(experiment.seed, experiment.method)));
        if (c.spec.algorithm->on_device || c.spec.algorithm->peer) {
            c.spec.settings.mark_unused(c.spec.operation);
            c.request = c.spec.id(experiment.seed, experiment.method);
        }
        experiment.resolve(c.spec);
        c.id = c.spec.id(experiment.seed, experiment.method);
        c.repeated = !ids.insert(c.id).second;
    }
    if (ids.size() < cases_.size())
        note(fmt::format("Left out {}; to time one twice, give it two labels.",
                         counted(cases_.size() - ids.size(), "repeated case")));
}

CaseGroup Plan::cases() const {
    CaseGroup all;
    for (const CaseGroup& group : groups_) append(all, group);
    return all;
}

void Plan::find_baselines(const Experiment& experiment) {
    // The first match on the same workload with the same sharing, batch and workers, or else with fewer.
    const auto shapes = [&](const Case& c) {
        const std::string shared = fmt::format("{},{}", c.workload(), static_cast<int>(c.sharing));
        const std::string alike = fmt::format("{},{},{}", shared, c.batch, c.workers);
        return experiment.one_baseline ? std::vector{c.workload()} : std::vector{alike, shared, c.workload()};
    };
    std::map<std::string, CaseGroup> candidates;
    bool matched = false;
    for (PlannedCase& c : cases_) {
        if (!c.spec.matches(experiment.baseline.value())) continue;
        matched = true;
        if (c.spec.unavailable) absent_baselines_.push_back(c.id);
        Case plain = c.spec;
        plain.label.clear();
        c.unlabelled = plain.id(experiment.seed, experiment.method);
        if (!c.spec.skip_reason.empty() || c.spec.measure != Measure::kTime) continue;
        for (const std::string& shape : shapes(c.spec)) {
            if (CaseGroup& found = candidates[shape];
                found.empty() || (experiment.against_peers && !c.repeated))
                found.push_back(&c);
        }
    }
    if (!matched && experiment.against_peers) return;
    if (!matched && experiment.overrides.empty())
        experiment.baseline_where.fail("the baseline matches no case; add it to \"cases\"");
    if (!matched) warn("the baseline matches no case, so there will be no ratios");
    for (PlannedCase& c : cases_) {
        const std::vector<std::string> own = shapes(c.spec);
        const auto shape = std::ranges::find_if(own, [&](const auto& s) { return candidates.contains(s); });
        if (c.spec.measure != Measure::kTime || shape == own.end()) continue;
        c.rivals = candidates[*shape];
        c.baseline = c.rivals.front();
    }
}

void Plan::keep_shard(CaseGroup& kept) const {
    const auto specs = mapped(kept, [](const PlannedCase* c) { return &c->spec; });
    const std::vector<int> numbers = deal_shards(specs, shard_->count);
    CaseGroup own;
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (numbers[i] == shard_->number) own.push_back(kept[i]);
    }
    kept = std::move(own);
}

void Plan::form_groups(const CaseGroup& kept) {
    std::map<std::string, std::size_t> open;
    for (const PlannedCase* c : kept) {
        if (c->repeated) continue;
        const auto [entry, is_new] = open.try_emplace(c->spec.workload());
        if (is_new || groups_[entry->second].size() == kMaxGroup) {
            entry->second = groups_.size();
            groups_.emplace_back();
        }
        groups_[entry->second].push_back(c);
    }
}

}  // namespace ecbench
