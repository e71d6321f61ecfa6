#include "cli/results/change.hpp"

#include <cmath>
#include <map>
#include <set>

namespace ecbench {
namespace {

std::string id_of(const Json& record) {
    return plain_text(record.at("id"));
}

/// What the experiment asked for. It stays when `auto` comes out otherwise, or the method or the seed
/// changes.
std::string request_of(const Json& record) {
    std::string key;
    for (const char* path :
         {"/name", "/case/algorithm", "/case/operation", "/case/curve", "/case/bits", "/case/batch",
          "/case/workers", "/case/shared", "/case/dependency", "/case/measure"}) {
        key += json_text(field(record, path));
    }
    return key;
}

using Index = std::map<std::string, Records>;

Index index_by(const Records& records, std::string (*key)(const Json&)) {
    Index index;
    for (const Json* record : records) index[key(*record)].push_back(record);
    return index;
}

/// A time with how far its logarithm may be off.
struct Reading {
    double value;
    std::optional<double> reach;
};

Reading reading(double value, const Json& centre, const Json& interval) {
    if (!interval.is_array()) return {value, std::nullopt};
    const auto [low, high] = interval.get<std::array<double, 2>>();
    return {value, std::max(std::log(high / centre.get<double>()), std::log(centre.get<double>() / low))};
}

Reading raw_reading(const Json& record) {
    const Json& median = field(record, "/ns_per_op/median");
    return reading(median, median, field(record, "/ns_per_op/ci95"));
}

class RunIndex {
public:
    explicit RunIndex(const Records& records) : ids_(index_by(records, id_of)) {}

    /// Null if the case has none, or is its own. Also if the baseline's record is not in this run.
    const Json* baseline_of(const Json& record) const {
        const auto found = ids_.find(plain_text(field(record, "/baseline/id")));
        return found != ids_.end() && found->second.front() != &record ? found->second.front() : nullptr;
    }

    Reading anchored_reading(const Json& record) const {
        const Json& baseline = *baseline_of(record);
        const bool same_rounds =
            field(baseline, "/group") == field(record, "/group") && baseline.contains("ns_per_op");
        const double time =
            same_rounds ? field(baseline, "/ns_per_op/median") : field(record, "/baseline/ns_per_op");
        return reading(field(record, "/ns_per_op/median").get<double>() / time,
                       field(record, "/baseline/speedup"), field(record, "/baseline/ci95"));
    }

private:
    Index ids_;
};

/// A baseline whose code may have changed would hide that change in every case, or put it on them.
bool is_same_code(const Json& a, const Json& b) {
    const auto same = [&](const std::string& path) { return field(a, path) == field(b, path); };
    if (!same("/case") || !same("/machine")) return false;
    if (a.contains("plugin")) return same("/plugin/hash");
    // On a curve, these two peers are our formulas on their numbers.
    const Json& name = field(a, "/case/algorithm");
    const bool partly_ours = (name == "gmp" || name == "ntl") && a.at("case").contains("curve");
    return same("/build/peers") && ((field(a, "/peer") == true && !partly_ours) || same("/build/executable"));
}

Change judge(const Json& a, const RunIndex& run_a, const Json& b, const RunIndex& run_b,
             const RunNoise& noise) {
    Change change{&a, &b};
    if (!a.contains("ns_per_op") || !b.contains("ns_per_op")) {
        const auto bad = [](const Json& r) {
            return r.at("status") == "wrong" || r.at("status") == "failed";
        };
        change.trend = bad(b)                             ? Trend::kBroken
                       : bad(a) && b.at("status") == "ok" ? Trend::kMended
                                                          : Trend::kUnclear;
        return change;
    }
    const Json* base_a = run_a.baseline_of(a);
    const Json* base_b = run_b.baseline_of(b);
    change.anchored = base_a != nullptr && base_b != nullptr && is_same_code(*base_a, *base_b);
    change.raw_ratio = raw_reading(b).value / raw_reading(a).value;
    const Reading first = change.anchored ? run_a.anchored_reading(a) : raw_reading(a);
    const Reading second = change.anchored ? run_b.anchored_reading(b) : raw_reading(b);
    const double ratio = change.ratio.value = second.value / first.value;
    if (!first.reach || !second.reach) return change;
    const double factor = std::exp(std::hypot(*first.reach, *second.reach)) *
                          (1 + (change.anchored ? noise.anchored : noise.raw));
    change.ratio.ci95 = {ratio / factor, ratio * factor};
    change.trend = ratio > factor ? Trend::kSlower : ratio < 1 / factor ? Trend::kFaster : Trend::kUnchanged;
    return change;
}

}  // namespace

Changes find_changes(const Records& before, const Records& after, const RunNoise& noise) {
    std::map<const Json*, const Json*> partners;
    std::set<const Json*> taken;
    for (const auto key : {id_of, request_of}) {
        const Index older =
            index_by(keep(before, [&](const Json& r) { return !partners.contains(&r); }), key);
        for (const auto& [name, newer] :
             index_by(keep(after, [&](const Json& r) { return !taken.contains(&r); }), key)) {
            const auto found = older.find(name);
            if (found == older.end() || found->second.size() != 1 || newer.size() != 1) continue;
            if (field(*found->second[0], "/curve_parameters") != field(*newer[0], "/curve_parameters"))
                continue;
            partners[found->second[0]] = newer[0];
            taken.insert(newer[0]);
        }
    }
    Changes changes{.matched = {},
                    .only_before = keep(before, [&](const Json& r) { return !partners.contains(&r); }),
                    .only_after = keep(after, [&](const Json& r) { return !taken.contains(&r); })};
    const RunIndex run_a(before);
    const RunIndex run_b(after);
    for (const Json* a : before) {
        if (!partners.contains(a)) continue;
        const Json& b = *partners[a];
        const Change change = judge(*a, run_a, b, run_b, noise);
        if (change.trend != Trend::kUnclear || a->contains("ns_per_op") || b.contains("ns_per_op"))
            changes.matched.push_back(change);
    }
    return changes;
}

}  // namespace ecbench
