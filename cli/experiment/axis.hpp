// The keys of a case and their values as the user wrote them, and the cases and selectors that they give.
#pragma once

#include "cli/experiment/case.hpp"

namespace ecbench {

struct Axis {
    struct Value {
        std::string text;
        Location where;
    };

    std::string_view key;  ///< In its proper spelling.
    std::vector<Value> values;
    Location where;
};

using Axes = std::vector<Axis>;

inline constexpr std::size_t kMaxCases = 1'000'000;

/// Those that every algorithm takes.
inline constexpr std::array<std::string_view, 11> kCommonKeys{"algorithm", "operation",  "curve",   "bits",
                                                              "terms",     "batch",      "workers", "shared",
                                                              "measure",   "dependency", "label"};
/// Those, kInputKeys and kToolchainKeys.
std::vector<std::string_view> keys_of_ecbench();

inline constexpr std::array<std::string_view, 4> kMethodKeys{"inputs", "repeats", "time_limit", "measure"};
/// Further keys of the method. A plugin's option may have one of these names, and `--set` then means that
/// option.
inline constexpr std::array<std::string_view, 4> kFineMethodKeys{"precision", "seconds", "burst", "patience"};

/// The algorithm's option of that name, or null.
const Option* find_option(const Algorithm& algorithm, std::string_view key);
const Axis* find_axis(const Axes& axes, std::string_view key);

/// A member that holds a value, a list, or a range {"from", "to", "step"}.
Axis read_axis(const Node& member);
Axes read_axes(const Node& object, std::string_view what);

/// Splits a flag's KEY=VALUE.
std::pair<std::string, std::string> split_assignment(const Location& flag, std::string_view assignment);
/// `values` is a comma-separated list, except for a label.
Axis make_axis(const Location& flag, std::string_view key, std::string_view values);

void refuse_plugin_key(const Location& where, std::string_view key);
/// The proper spelling of a key of a case.
std::string_view find_key(const Location& where, std::string_view key);

/// Sets one key of a case. For an option, the case's algorithm must have it.
void assign(Case& target, std::string_view key, const Axis::Value& value);

/// Each value is checked, and spelled as a record spells it.
Selector make_selector(const Axes& axes);

/// The selector of some --filter KEY=VALUE.
Selector read_filters(std::span<const std::string> filters);

/// One entry of `cases`.
struct Sweep {
    Axes axes;
    Location where;
};

/// Unresolved cases, in the order written. A sweep's own axes replace `defaults`, and `overrides` replace
/// both. An option goes to those algorithms that have it; one in a sweep or an override that reaches none is
/// an error. So is a value that none of the algorithms has; one that only some lack skips their cases.
std::vector<Case> expand(std::span<const Sweep> sweeps, const Axes& defaults, const Axes& overrides);

}  // namespace ecbench
