// A number from stored records: a cell of a grid, or one side of a claim.
//
// It is the `value` of the case that `where` selects, in a `unit` and divided by `per`; or with `over`, its
// ratio to that of another case. Of several cases it takes the fastest, or the largest value that is no time.
// With `within_ms`, `where` selects only calls that short.
#pragma once
#include "cli/record/presentation.hpp"
#include "cli/record/record.hpp"

namespace ecbench {

inline constexpr std::string_view kTimedApart = "not timed together";

struct Quantity {
    std::optional<Estimate> number{};
    std::string text{};                       ///< In place of a number, for field-operations.
    bool exact = false;                       ///< It was counted or derived, and not measured.
    std::string missing{};                    ///< Why there is neither. Empty if no case matches at all.
    Records records{};                        ///< Those that it comes from.
    bool no_calm = false;                     ///< Whether that is why a ratio of times has no number.
    std::vector<std::string> reservations{};  ///< Of a ratio of times, as in a Speedup.

    /// Whether it is a ratio of two measurements that did not share their rounds.
    bool is_timed_apart() const {
        return !exact && records.size() == 2 && records[0]->group != records[1]->group;
    }
};

/// Later levels replace the keys of earlier ones, and their selectors add up. `over` starts from the `where`
/// of the levels that have no `over`.
Query merge_levels(std::initializer_list<const Query*> levels);

Quantity evaluate(const Records& records, const Query& merged);

/// Exact whole numbers in full, and else three digits or more.
std::string quantity_text(double value, bool exact);

}  // namespace ecbench
