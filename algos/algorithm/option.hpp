// The options of an algorithm, and the values that one case gives them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "algos/base/operation.hpp"

namespace ecbench {

struct Choice {
    constexpr Choice() = default;
    template <class Value>
    constexpr Choice(std::string_view text, Value meaning) : name(text), value(static_cast<int>(meaning)) {}

    std::string_view name;  ///< One that starts with a digit is written as a number.
    int value = 0;
};

/// One of `choices` or, if there are none, an integer from `min` to `max`.
struct Option {
    std::string_view name;
    std::string_view help;
    std::span<const Choice> choices{};
    int min = 0;
    int max = 0;
    std::optional<int> fallback{};  ///< None means `auto`: the algorithm chooses.
    /// If set, this option has an effect only while that one has `needed_value`.
    const Option* needs = nullptr;
    int needed_value = 0;
    /// If set, it has an effect on no other operation.
    std::optional<Operation> only_for{};
    /// If set, a choice may be followed by a colon and a number. The choices' values then count up from 0.
    bool indexed = false;
    /// For a wide range, the values that `verify` tries beside its ends.
    std::span<const int> samples{};
    /// Whether its values run different code. `verify` then tries it with every value of the others that do.
    bool selects_code = false;
    /// Whether it counts bits of a scalar, so that the order's length is an end of its range too.
    bool counts_scalar_bits = false;
    /// Whether a case's id leaves out its default, so that stored cases from before the option keep their
    /// ids.
    bool default_has_no_id = false;
    /// Whether a case's keys leave it out while it has no value, as on the curves that it is not for.
    bool omitted_without_value = false;
    /// If set, a case is constant time just when the option has this value.
    std::optional<int> constant_time_value{};

    /// The name of a choice, or nothing for an integer option.
    std::string_view name_of(int value) const;
    /// As a user would write it.
    std::string text_of(int value) const;

    /// The parts of an indexed option's value.
    int with_index(int choice, int index) const {
        return choice + (index + 1) * static_cast<int>(choices.size());
    }
    int choice_in(int value) const { return value % static_cast<int>(choices.size()); }
    std::optional<int> index_in(int value) const;
};

class Settings {
public:
    struct Entry {
        const Option* option;
        std::optional<int> value;  ///< None until `auto` is resolved, and for an unused option left alone.
        bool unused = false;       ///< It has no effect in this case.
        bool given = false;        ///< The value is not just the option's default.
        bool in_id = true;
    };

    Settings() = default;
    /// Every option at its default.
    explicit Settings(std::span<const Option* const> options);

    std::span<const Entry> entries() const { return entries_; }
    bool takes(const Option& option) const;
    bool has(const Option& option) const { return entry(option).value.has_value(); }

    template <class Value = int>
    Value get(const Option& option) const {
        return static_cast<Value>(entry(option).value.value());
    }

    /// KEY=VALUE, as a user would write it.
    std::string assignment(const Option& option) const;

    template <class Value>
    void set(const Option& option, Value value) {
        entry(option).value = static_cast<int>(value);
        entry(option).given = true;
    }

    /// Resolves `auto`. Leaves alone an option that has a value or is unused.
    template <class Value>
    void choose(const Option& option, Value value) {
        if (!has(option) && !entry(option).unused) set(option, value);
    }

    /// For a value that the case's other keys imply, so that cases from before the option keep their ids.
    void leave_out_of_id(const Option& option) { entry(option).in_id = false; }

    /// Whether the options chose constant-time code. Nothing if none of them has a say.
    std::optional<bool> chosen_constant_time() const;

    /// It keeps a value only if that was given.
    void mark_unused(const Option& option);
    /// Marks every option whose `needs` or `only_for` is not met.
    void mark_unused(Operation operation);

private:
    const Entry& entry(const Option& option) const;
    Entry& entry(const Option& option);

    std::vector<Entry> entries_;
};

}  // namespace ecbench
