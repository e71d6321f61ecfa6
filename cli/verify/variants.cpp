// The cases that cover an algorithm's options.

#include <numeric>
#include <set>

#include "algos/algorithm/multiplier.hpp"
#include "cli/verify/checker.hpp"

namespace ecbench {
namespace {

std::vector<int> values_of(const Option& option, const Curve* curve) {
    std::set<int> values(option.samples.begin(), option.samples.end());
    for (const Choice& choice : option.choices) values.insert(choice.value);
    if (option.choices.empty()) values.insert({option.min, option.max});
    if (option.choices.empty() && option.samples.empty()) {
        const int max = option.counts_scalar_bits && curve != nullptr
                            ? std::clamp(curve->order.bit_length(), option.min, option.max)
                            : option.max;
        if (std::int64_t{max} - option.min > 8) {
            values.insert({option.min + 1, std::midpoint(option.min, max), max});
        } else {
            for (int value = option.min; value < max; ++value) values.insert(value);
            values.insert(max);
        }
    }
    return {values.begin(), values.end()};
}

/// Each of `cases` as it is, and with each value of the option.
std::vector<Case> vary(const std::vector<Case>& cases, std::string_view name, const Axes& fixed) {
    std::vector<Case> varied = cases;
    const Option* own = find_option(*cases.front().algorithm, name);
    if (own == nullptr || own == &kTerms || find_axis(fixed, name) != nullptr) return varied;
    const bool enable = own->needs != nullptr && find_axis(fixed, own->needs->name) == nullptr;
    for (const Case& start : cases) {
        for (const int value : values_of(*own, start.curve)) {
            Case& next = varied.emplace_back(start);
            next.settings.set(*own, value);
            next.shown.push_back(own->name);
            if (enable) next.settings.set(*own->needs, own->needed_value);
            if (enable) next.shown.push_back(own->needs->name);
        }
    }
    return varied;
}

}  // namespace

std::vector<Case> variants_of(const Case& start, const Axes& fixed) {
    std::vector<Case> candidates = {start};
    for (const Option* option : start.algorithm->options) {
        if (option->selects_code) candidates = vary(candidates, option->name, fixed);
    }
    for (const Option* option : start.algorithm->options) {
        append(candidates, vary({start}, option->name, fixed));
    }
    std::vector<Case> variants;
    std::set<std::string> seen;
    for (Case& candidate : candidates) {
        candidate.resolve();
        const bool first = variants.empty();
        if (!first && !candidate.ignored_options().empty()) continue;
        if (seen.insert(candidate.skip_reason.empty() ? candidate.id(0, {}) : candidate.skip_reason).second)
            variants.push_back(std::move(candidate));
    }
    return variants;
}

std::vector<Case> kernel_variants_of(const Case& start, const Axes& fixed) {
    if (start.curve != nullptr && start.curve->name == "P-224") return variants_of(start, fixed);
    Axes more = fixed;
    for (const Option* option : start.algorithm->options) {
        if (!option->selects_code) more.push_back({option->name, {}, {}});
    }
    std::vector<Case> variants = variants_of(start, more);
    if (start.curve != nullptr) return variants;
    Case sized = start;
    sized.bits = 300;
    append(variants, variants_of(sized, fixed));
    return variants;
}

}  // namespace ecbench
