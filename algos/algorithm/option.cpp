#include "algos/algorithm/option.hpp"

#include <algorithm>
#include <stdexcept>

#include "algos/base/lists.hpp"

namespace ecbench {
namespace {

/// Options are matched by name, because an algorithm may offer its own variant of a common one.
template <class Entries>
auto& find_entry(Entries& entries, const Option& option) {
    for (auto& entry : entries) {
        if (entry.option->name == option.name) return entry;
    }
    throw std::logic_error("the algorithm does not declare the option " + std::string(option.name));
}

}  // namespace

std::string_view Option::name_of(int value) const {
    const Choice* choice = find_in(choices, value, &Choice::value);
    return choice != nullptr ? choice->name : "";
}

std::optional<int> Option::index_in(int value) const {
    const auto count = static_cast<int>(choices.size());
    return indexed && value >= count ? std::optional(value / count - 1) : std::nullopt;
}

std::string Option::text_of(int value) const {
    if (const auto index = index_in(value)) return text_of(choice_in(value)) + ":" + std::to_string(*index);
    return choices.empty() ? std::to_string(value) : std::string(name_of(value));
}

Settings::Settings(std::span<const Option* const> options) {
    entries_.reserve(options.size());
    for (const Option* option : options) entries_.push_back({option, option->fallback});
}

bool Settings::takes(const Option& option) const {
    return std::ranges::any_of(entries_, [&](const Entry& e) { return e.option->name == option.name; });
}

std::string Settings::assignment(const Option& option) const {
    return std::string(option.name) + "=" + entry(option).option->text_of(get(option));
}

std::optional<bool> Settings::chosen_constant_time() const {
    for (const Entry& e : entries_) {
        if (e.option->constant_time_value && !e.unused) return e.value == e.option->constant_time_value;
    }
    return std::nullopt;
}

void Settings::mark_unused(const Option& option) {
    Entry& e = entry(option);
    e.unused = true;
    if (!e.given) e.value.reset();
}

void Settings::mark_unused(Operation operation) {
    for (Entry& e : entries_) {
        const Option& option = *e.option;
        const bool met = option.needs == nullptr || entry(*option.needs).value == option.needed_value;
        e.unused = false;
        if (!met || option.only_for.value_or(operation) != operation) mark_unused(option);
    }
}

const Settings::Entry& Settings::entry(const Option& option) const {
    return find_entry(entries_, option);
}
Settings::Entry& Settings::entry(const Option& option) {
    return find_entry(entries_, option);
}

}  // namespace ecbench
