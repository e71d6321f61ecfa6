// Fits a table to the width of a page: which columns stand side by side, and how wide each is.
#pragma once

#include <optional>

#include "cli/text/latex_text.hpp"
#include "cli/text/table.hpp"

namespace ecbench {

/// A numeric column, with its digits under each other.
class AlignedNumbers {
public:
    AlignedNumbers(const Table& table, std::size_t column);

    double width() const;
    /// None for an interval or other text, which may be wider than the column.
    std::optional<std::string> source(const std::string& cell) const;

private:
    /// Such as "12" ".5" "x" "?". None for an interval or other text.
    struct Parts {
        std::string whole, fraction;
        bool times, starred;
    };
    static std::optional<Parts> parts_of(const std::string& cell);

    std::size_t whole_ = 0;
    std::size_t fraction_ = 0;
    bool times_ = false;
    bool starred_ = false;
    double others_ = 0;
};

/// The key columns, and as many of the others as fit beside them.
struct Panel {
    static constexpr double kGap = 7;  ///< Between two columns, in points.

    std::vector<std::size_t> columns;
    std::vector<double> widths;  ///< Text that is wider wraps.

    double width_of(std::size_t first, std::size_t count) const;
};

/// Each column that is no key is in one of them.
std::vector<Panel> panels_of(const Table& table);

/// Where that saves a panel, drops the key columns that change seldom, and returns them as a title for each
/// row. Otherwise the titles are empty.
std::vector<std::string> take_sections(Table& table);

}  // namespace ecbench
