#include "cli/results/shard_log.hpp"

#include <map>
#include <set>

namespace ecbench {
namespace {

/// Such as "2, 5-9".
std::string ranges_text(const std::vector<int>& numbers) {
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = last + 1) {
        for (last = first; last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1;) ++last;
        if (last < first + 5) last = first;
        ranges.push_back(last == first ? concat(numbers[first]) : concat(numbers[first], "-", numbers[last]));
    }
    return join(ranges, ", ");
}

}  // namespace

Json shard_entry(const Plan& plan) {
    Json ids = Json::array();
    for (const CaseGroup& group : plan.groups()) {
        for (const PlannedCase* planned : group) ids.push_back(planned->id);
    }
    return {{"shard", plan.shard()->number},
            {"of", plan.shard()->count},
            {"plan", plan.fingerprint()},
            {"ids", ids}};
}

bool log_shard(Json& log, const Json& entry) {
    for (Json& old : log) {
        if (old.at("shard") != entry.at("shard") || old.at("of") != entry.at("of")) continue;
        old = entry;
        return true;
    }
    log.push_back(entry);
    return false;
}

std::vector<std::string> shard_gaps(const Json& log, std::span<const Json> records) {
    std::set<std::string> present;
    for (const Json& record : records) present.insert(record.at("id"));
    std::vector<std::string> gaps;
    std::map<int, std::map<int, std::string>> divisions;
    for (const Json& entry : log) {
        const int count = std::min(entry.at("of").get<int>(), Shard::kMaxCount);
        divisions[count][entry.at("shard")] = entry.at("plan");
        const Json& ids = entry.at("ids");
        const auto lacking =
            std::ranges::count_if(ids, [&](const Json& id) { return !present.contains(id); });
        if (lacking > 0) {
            gaps.push_back(concat("shard ", entry.at("shard").get<int>(), "/", count,
                                  " is unfinished: it lacks ", lacking, " of ", counted(ids.size(), "case")));
        }
    }
    for (const auto& [count, plans] : divisions) {
        std::vector<int> missing;
        std::vector<int> other;
        for (int number = 1; number <= count; ++number) {
            if (!plans.contains(number))
                missing.push_back(number);
            else if (plans.at(number) != plans.begin()->second)
                other.push_back(number);
        }
        if (!missing.empty())
            gaps.push_back(concat("missing shard", missing.size() > 1 ? "s" : "", ": ", ranges_text(missing),
                                  " of ", count));
        if (!other.empty()) {
            gaps.push_back(concat("shard ", plans.begin()->first, "/", count, " divided other cases than ",
                                  ranges_text(other),
                                  " did, so some may be missing; was the experiment changed?"));
        }
    }
    return gaps;
}

}  // namespace ecbench
