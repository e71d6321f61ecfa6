#include "cli/results/claims.hpp"

#include <cmath>

#include "cli/results/quantity.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

/// A claim gets the last of these that any of its comparisons does.
enum Verdict { kHolds, kUnclear, kDoesNotHold, kNotMeasurable };

constexpr std::array<std::string_view, 4> kVerdictNames{"holds", "unclear", "does-not-hold",
                                                        "not-measurable"};

struct Judgement {
    Verdict verdict;
    std::string reason;
    Json measured{};
};

/// Why a record cannot decide a claim about a GPU or, if `on_cpu`, about a CPU. Empty if it can.
std::string obstacle_in(const Json& record, bool on_cpu) {
    if (on_cpu && field(record, "/device/type") == "gpu")
        return "the claim is about a CPU, and the kernel ran on a GPU";
    for (const std::string& doubt : doubts_of(record)) {
        if (doubt == "cpu-device" && !on_cpu) return "no GPU: the kernel ran on an OpenCL CPU device";
        if (doubt == "oversubscribed")
            return concat("too few cores: a case has more threads than the ",
                          plain_text(field(record, "/machine/cores")), " here");
        if (doubt == "cpu-quota") return "too few cores: a quota allows fewer than a case has threads";
        if (doubt == "emulated") return "the binary ran under an emulator";
        if (doubt == "debug-build") return "the build is not optimised";
    }
    return "";
}

/// What the comparison has of its own: a title, or the values that it selects.
std::string name_of_comparison(const Json& comparison) {
    if (comparison.contains("title")) return plain_text(comparison.at("title"));
    std::vector<std::string> words;
    for (const auto& [key, values] : field(comparison, "/where").items()) {
        for (const Json& value : values)
            words.push_back(value.is_string() ? plain_text(value) : concat(key, "=", plain_text(value)));
    }
    return join(words, " ");
}

std::string bounds_text(const Json& merged) {
    const auto bound = [&](const char* key) { return quantity_text(merged.at(key), true); };
    if (!merged.contains("below")) return "above " + bound("above");
    return merged.contains("above") ? concat("between ", bound("above"), " and ", bound("below"))
                                    : "below " + bound("below");
}

Judgement judge(const Records& records, const Json& claim, const Json& comparison) {
    const Json merged = merge_levels({&claim, &comparison});
    const Quantity quantity = evaluate(records, merged);
    if (!quantity.number)
        return {kNotMeasurable,
                quantity.missing.empty() ? "a case that it compares has not been run" : quantity.missing};
    bool shared_core = false;
    for (const Json* record : quantity.exact ? Records{} : quantity.records) {
        if (std::string obstacle = obstacle_in(*record, claim.value("on", "") == "cpu"); !obstacle.empty())
            return {kNotMeasurable, obstacle};
        shared_core = shared_core || std::ranges::count(doubts_of(*record), "shared-core") > 0;
    }
    const auto& [value, interval] = *quantity.number;
    const std::string name = name_of_comparison(comparison);
    const std::string figure = concat(name, name.empty() ? "" : ": ", quantity_text(value, quantity.exact));
    if (!interval && !quantity.exact) return {kUnclear, figure + " has no confidence interval", value};
    const auto [low, high] = interval.value_or(std::array{value, value});
    const std::string text =
        interval ? concat(figure, " (", quantity_text(low, false), " to ", quantity_text(high, false), ")")
                 : figure;
    if (shared_core) return {kUnclear, text + ", but other work shared the cores", value};
    const double above = merged.value("above", -HUGE_VAL);
    const double below = merged.value("below", HUGE_VAL);
    if (low > above && high < below) return {kHolds, concat(text, " is ", bounds_text(merged)), value};
    if (high <= above || low >= below)
        return {kDoesNotHold, concat(text, " is not ", bounds_text(merged)), value};
    return {kUnclear, concat(text, " may or may not be ", bounds_text(merged)), value};
}

std::string values_text(const Json& values) {
    std::vector<std::string> texts;
    for (const Json& value : values) texts.push_back(quantity_text(value, true));
    return join(texts, ", ");
}

}  // namespace

Json judge_claims(const Records& records, const Json& presentation, const std::string& paper) {
    Json verdicts = Json::array();
    for (const Json& claim : field(presentation, "/claims")) {
        Verdict verdict = kHolds;
        Json measured = Json::array();
        std::vector<std::string> reasons;
        for (const Json& comparison : claim.at("comparisons")) {
            const Judgement one = judge(records, claim, comparison);
            verdict = std::max(verdict, one.verdict);
            measured.push_back(one.measured);
            reasons.push_back(one.reason);
            if (verdict != kNotMeasurable) continue;
            measured = Json::array({nullptr});
            reasons = {one.reason};
            break;
        }
        verdicts.push_back({{"paper", paper},
                            {"claim", claim.at("claim")},
                            {"published", claim.at("published")},
                            {"measured", measured.size() == 1 ? measured.front() : measured},
                            {"verdict", kVerdictNames.at(verdict)},
                            {"reason", join(reasons, "; ")}});
    }
    return verdicts;
}

Table claims_table(const Json& verdicts) {
    Table table{.title = "Claims",
                .columns = {{"paper"}, {"claim"}, {"verdict"}, {"published"}, {"measured"}, {"reason"}},
                .notes = {"A claim holds if each 95% confidence interval, in brackets, lies within its "
                          "bounds. It does not hold if one lies outside."}};
    for (const Json& one : verdicts) {
        const auto text = [&](const char* key) { return plain_text(one.at(key)); };
        table.rows.push_back({text("paper"), text("claim"), text("verdict"), text("published"),
                              values_text(one.at("measured")), text("reason")});
    }
    return table;
}

}  // namespace ecbench
