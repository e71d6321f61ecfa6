#include "cli/analysis/claims.hpp"

#include <fmt/ranges.h>
#include <cmath>

#include "cli/analysis/quantity.hpp"

namespace ecbench {
namespace {

using enum Verdict;

struct Judgement {
    Verdict verdict;
    std::string reason;
    std::optional<double> measured{};
};

/// None if the value lies at the bound: little is left of its interval but the error between runs. Cases that
/// are not probed have nothing to wait for.
Records worth_more_samples(const Quantity& quantity, const Query& merged) {
    const bool threaded = std::ranges::any_of(
        quantity.records, [](const Record* record) { return record->shared_core_rounds.has_value(); });
    const double least = merged.value == Measurand::kRescues ? kRescueError : layout_error(threaded);
    const bool narrow =
        quantity.number && quantity.number->ci95 && std::log1p(quantity.number->uncertainty()) < 1.25 * least;
    return keep(quantity.records, [&](const Record& record) {
        return !record.calm_mask.empty() && (!narrow || record.is_indecisive());
    });
}

/// Why a record cannot decide a claim about a GPU or, if `on_cpu`, about a CPU. Empty if it can.
std::string obstacle_in(const Record& record, bool on_cpu) {
    if (on_cpu && record.device && record.device->is_gpu())
        return "the claim is about a CPU, and the kernel ran on a GPU";
    for (const std::string& doubt : record.doubts()) {
        if (doubt == "cpu-device" && !on_cpu) return "no GPU: the kernel ran on an OpenCL CPU device";
        if (doubt == "oversubscribed")
            return fmt::format("too few cores: a case has more threads than the {} here",
                               record.machine.cores);
        if (doubt == "cpu-quota") return "too few cores: a quota allows fewer than a case has threads";
        if (doubt == "emulated") return "the binary ran under an emulator";
        if (doubt == "debug-build") return "the build is not optimised";
    }
    return "";
}

/// What the comparison has of its own: a title, or the values that it selects.
std::string name_of_comparison(const Query& comparison) {
    if (comparison.title) return *comparison.title;
    std::vector<std::string> words;
    for (const auto& [key, values] : comparison.where.value_or(Selector{})) {
        for (const Value& value : values)
            words.push_back(value.is_text() ? value.text : key + "=" + value.text);
    }
    return joined(words, " ");
}

std::string bounds_text(const Query& merged) {
    const std::string above = quantity_text(merged.above.value_or(0), true);
    const std::string below = quantity_text(merged.below.value_or(0), true);
    if (!merged.below) return "above " + above;
    return merged.above ? fmt::format("between {} and {}", above, below) : "below " + below;
}

Judgement judge(const Quantity& quantity, const Claim& claim, const Query& comparison, const Query& merged) {
    if (!quantity.number && !quantity.no_calm)
        return {kNotMeasurable,
                quantity.missing.empty() ? "a case that it compares has not been run" : quantity.missing};
    std::string doubt;
    for (const Record* record : quantity.exact ? Records{} : quantity.records) {
        if (std::string obstacle = obstacle_in(*record, claim.on == "cpu"); !obstacle.empty())
            return {kNotMeasurable, obstacle};
        if (record->warns("few-samples")) doubt = "there are too few samples";
        if (record->warns("unprobed")) doubt = "the probe was off";
        if (record->lacks_calm()) doubt = "other work shared the cores";
    }
    if (!quantity.number) return {kUnclear, "other work shared the cores, so there is no ratio"};
    const auto& [value, interval] = *quantity.number;
    const std::string name = name_of_comparison(comparison);
    const std::string figure =
        fmt::format("{}{}{}", name, name.empty() ? "" : ": ", quantity_text(value, quantity.exact));
    if (!interval && !quantity.exact) return {kUnclear, figure + " has no confidence interval", value};
    const auto [low, high] = interval.value_or(std::array{value, value});
    std::string text =
        interval ? fmt::format("{} ({} to {})", figure, quantity_text(low, false), quantity_text(high, false))
                 : figure;
    if (!quantity.reservations.empty()) text += fmt::format(" [{}]", joined(quantity.reservations, ", "));
    if (quantity.is_timed_apart()) text += fmt::format(", {},", kTimedApart);
    if (!doubt.empty())
        return {kUnclear, fmt::format("{}{} but {}", text, text.ends_with(',') ? "" : ",", doubt), value};
    const double above = merged.above.value_or(-HUGE_VAL);
    const double below = merged.below.value_or(HUGE_VAL);
    if (low > above && high < below)
        return {kHolds, fmt::format("{} is {}", text, bounds_text(merged)), value};
    if (high <= above || low >= below)
        return {kDoesNotHold, fmt::format("{} is not {}", text, bounds_text(merged)), value};
    return {kUnclear, fmt::format("{} may or may not be {}", text, bounds_text(merged)), value};
}

}  // namespace

void JudgedClaim::members(Archive& a) {
    ECBENCH_MEMBERS(paper, claim, published);
    std::optional<double> only = measured.empty() ? std::nullopt : measured.front();
    measured.size() > 1 ? a("measured", measured) : a("measured", only);
    ECBENCH_MEMBERS(verdict, reason);
    ECBENCH_OPTIONAL(own);
}

std::vector<JudgedClaim> judge_claims(const Records& records, std::span<const Claim> claims,
                                      const std::string& paper) {
    std::vector<JudgedClaim> judged;
    for (const Claim& claim : claims) {
        JudgedClaim& all = judged.emplace_back(JudgedClaim{paper, claim.claim, claim.published});
        all.own = claim.own;
        for (const Query& comparison : claim.comparisons) {
            const Query merged = merge_levels({&claim, &comparison});
            const Quantity quantity = evaluate(records, merged);
            const Judgement one = judge(quantity, claim, comparison, merged);
            if (one.verdict == kUnclear) append(all.wanting, worth_more_samples(quantity, merged));
            all.verdict = std::max(all.verdict, one.verdict);
            if (one.verdict == kNotMeasurable) {
                all.measured.clear();
                all.reason = one.reason;
                break;
            }
            all.measured.push_back(one.measured);
            all.reason += (all.reason.empty() ? "" : "; ") + one.reason;
        }
        if (all.verdict != kUnclear) all.wanting.clear();
    }
    return judged;
}

std::vector<Table> claims_tables(std::span<const JudgedClaim> claims) {
    constexpr std::array<std::string_view, 4> kAnswers{"yes", "unclear", "no", "not-measurable"};
    std::vector<Table> tables{{.title = "Claims",
                               .columns = {{"paper", false, {}, true},
                                           {"claim", false, {}, true},
                                           {"verdict"},
                                           {"published"},
                                           {"measured"},
                                           {"reason"}},
                               .notes = {"A claim holds if each 95% confidence interval, in brackets, lies "
                                         "within its bounds. It does not hold if one lies outside."}},
                              {.title = "Our own questions",
                               .columns = {{"beside", false, {}, true},
                                           {"question", false, {}, true},
                                           {"answer"},
                                           {"published"},
                                           {"measured"},
                                           {"reason"}},
                               .notes = {"No paper makes a claim about these."}}};
    for (const JudgedClaim& one : claims) {
        const auto values = mapped(one.measured, [](std::optional<double> value) {
            return value ? quantity_text(*value, true) : "none";
        });
        const std::string_view verdict =
            one.own ? kAnswers.at(static_cast<std::size_t>(one.verdict)) : text_of(one.verdict);
        tables[one.own ? 1 : 0].rows.push_back({one.paper, one.claim, std::string(verdict),
                                                one.published.text, joined(values, ", "), one.reason});
    }
    tables[1].drop_column(3);
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return tables;
}

}  // namespace ecbench
