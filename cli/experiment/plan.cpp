#include "cli/experiment/plan.hpp"

#include <map>
#include <unordered_set>

#include "cli/experiment/selector.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {

Plan::Plan(const Experiment& experiment, std::span<const std::string> filters, std::string_view shard,
           const Registry& registry) {
    std::vector<Case> all = experiment.cases(registry);
    std::unordered_set<std::string> ids;
    cases_.reserve(all.size());
    for (Case& spec : all) {
        std::string id = spec.id(experiment.seed, experiment.method);
        if (ids.insert(id).second) cases_.push_back({std::move(spec), std::move(id)});
    }
    if (cases_.size() < all.size()) {
        note(concat("Left out ", counted(all.size() - cases_.size(), "repeated case"),
                    "; to time one twice, give it two labels."));
    }
    if (!experiment.baseline.is_null()) find_baselines(experiment);

    const Location flag{"--filter"};
    Axes axes;
    for (const std::string& filter : filters) {
        const auto [key, values] = split_assignment(flag, filter);
        axes.push_back(make_axis(flag, key, values, registry));
    }
    form_groups(make_selector(axes, registry));
    if (groups_.empty()) flag.fail("no case has ", join(filters, " and "));
    if (!shard.empty()) keep_shard(shard);
}

std::size_t Plan::size() const {
    std::size_t count = 0;
    for (const CaseGroup& group : groups_) count += group.size();
    return count;
}

void Plan::find_baselines(const Experiment& experiment) {
    // The first match on the same workload with the same sharing, batch and workers, or failing that with
    // fewer.
    const auto shapes = [](const Case& c) {
        const std::string shared = concat(c.workload(), ",", static_cast<int>(c.sharing));
        return std::array{concat(shared, ",", c.batch, ",", c.workers), shared, c.workload()};
    };
    std::map<std::string, const PlannedCase*> first;
    bool matched = false;
    for (const PlannedCase& c : cases_) {
        if (!selects(experiment.baseline, c.spec.to_json())) continue;
        matched = true;
        if (!c.spec.skip_reason.empty() || c.spec.measure != Measure::kTime) continue;
        for (const std::string& shape : shapes(c.spec)) first.emplace(shape, &c);
    }
    if (!matched && experiment.overrides.empty()) {
        experiment.baseline_where.fail("the baseline matches no case; add it to \"cases\"");
    }
    if (!matched) warn("the baseline matches no case, so there will be no ratios");
    for (PlannedCase& c : cases_) {
        if (c.spec.measure != Measure::kTime) continue;
        for (const std::string& shape : shapes(c.spec)) {
            if (c.baseline == nullptr && first.contains(shape)) c.baseline = first[shape];
        }
    }
}

void Plan::form_groups(const Json& filter) {
    std::map<std::string, std::size_t> open;
    for (const PlannedCase& c : cases_) {
        if (!filter.empty() && !selects(filter, c.spec.to_json())) continue;
        const auto [entry, is_new] = open.try_emplace(c.spec.workload());
        if (is_new || groups_[entry->second].size() == kMaxGroup) {
            entry->second = groups_.size();
            groups_.emplace_back();
        }
        groups_[entry->second].push_back(&c);
    }
}

void Plan::keep_shard(std::string_view shard) {
    const Location flag{"--shard"};
    const std::vector<std::string> parts = split(shard, '/');
    if (parts.size() != 2) flag.fail("expected I/N, such as 1/4, not ", quote(shard));
    const std::int64_t shards = parse_count(flag, "N", parts[1], 1, 10'000);
    const std::int64_t mine = parse_count(flag, "I", parts[0], 1, shards) - 1;
    // Each group goes whole to the shard with the fewest cases so far.
    std::vector<std::size_t> loads(shards);
    std::vector<CaseGroup> kept;
    for (CaseGroup& group : groups_) {
        const auto lightest = std::min_element(loads.begin(), loads.end());
        *lightest += group.size();
        if (lightest - loads.begin() == mine) kept.push_back(std::move(group));
    }
    groups_ = std::move(kept);
}

}  // namespace ecbench
