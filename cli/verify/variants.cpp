#include "cli/verify/variants.hpp"

#include <numeric>
#include <set>

namespace ecbench {
namespace {

std::vector<int> values_of(const Option& option, const Curve* curve) {
    std::vector<int> values(option.samples.begin(), option.samples.end());
    for (const Choice& choice : option.choices) values.push_back(choice.value);
    if (!values.empty()) return values;
    // The wide ranges count bits of the scalar.
    const int max =
        curve != nullptr ? std::clamp(curve->order.bit_length(), option.min, option.max) : option.max;
    if (std::int64_t{max} - option.min > 8)
        return {option.min, option.min + 1, std::midpoint(option.min, max), max};
    for (int value = option.min; value <= max; ++value) values.push_back(value);
    return values;
}

/// Each of `cases` as it is, and with each value of the option.
std::vector<Case> vary(const std::vector<Case>& cases, std::string_view name, const Axes& fixed) {
    std::vector<Case> varied = cases;
    const Option* own = find_option(*cases.front().algorithm, name);
    if (own == nullptr || find_axis(fixed, name) != nullptr) return varied;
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
    for (const char* name : {"isa", "encoding", "limbs", "coordinates", "method", "word_bits"})
        candidates = vary(candidates, name, fixed);
    for (const Option* option : start.algorithm->options) {
        const std::vector<Case> more = vary({start}, option->name, fixed);
        candidates.insert(candidates.end(), more.begin(), more.end());
    }
    std::vector<Case> variants;
    std::set<std::string> seen;
    for (Case& candidate : candidates) {
        candidate.resolve();
        const bool first = variants.empty();
        if (!first && !candidate.ignored_options().empty()) continue;
        if (seen.insert(candidate.skip_reason.empty() ? candidate.id(0, {}) : candidate.skip_reason).second) {
            variants.push_back(std::move(candidate));
        }
    }
    return variants;
}

std::vector<Case> kernel_variants_of(const Case& start, const Axes& fixed) {
    if (start.curve != nullptr && start.curve->name == "P-224") return variants_of(start, fixed);
    Axes more = fixed;
    const bool residues = find_option(*start.algorithm, "channel_bits") != nullptr;
    for (const Option* option : start.algorithm->options) {
        const bool depends_on_size = !residues && (option->name == "limbs" || option->name == "reduction");
        if (!depends_on_size && option->name != "device") more.push_back({option->name, {}, {}});
    }
    std::vector<Case> variants = variants_of(start, more);
    if (start.curve != nullptr) return variants;
    Case sized = start;
    sized.bits = 300;
    for (Case& variant : variants_of(sized, fixed)) variants.push_back(std::move(variant));
    return variants;
}

}  // namespace ecbench
