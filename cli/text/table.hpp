// Tables in each output format. Whatever is in a cell comes out as text, never as markup or a formula.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

namespace ecbench {

enum class Format { kTable, kCsv, kMarkdown, kLatex, kHtml };

/// In the order of Format.
inline constexpr std::array<std::string_view, 5> kTableFormats{"table", "csv", "markdown", "latex", "html"};
/// For --format.
Format table_format(std::string_view name);

struct Table {
    struct Column {
        std::string heading;
        bool numeric = false;  ///< Aligned right, and trusted to hold no user's text.
        /// In LaTeX and HTML, in place of the heading: the groups that span it, outermost first, and its
        /// name.
        std::vector<std::string> path{};
        /// It says which case a row is, so each part of a table that is too wide for the page repeats it.
        bool key = false;
        std::string short_heading{};  ///< On a terminal, in place of the heading.
    };

    /// A heading over neighbouring columns.
    struct Span {
        std::string text;
        std::size_t first;
        std::size_t count;
    };

    /// For LaTeX.
    struct Print {
        std::string caption{};  ///< In place of the title.
        std::string label{};
        double width = 345;  ///< In points: that of the narrowest one-column page, LaTeX's 10 pt article.
        bool both_columns = false;
        bool math = false;  ///< Whether $...$ is mathematics.
    };

    std::string title{};
    std::vector<Column> columns{};
    std::vector<std::vector<std::string>> rows{};
    std::vector<std::string> notes{};
    std::vector<std::string> row_notes{};  ///< A row's remarks may start with one, which is then kept whole.
    std::string unit{};                    ///< Of all values, if the headings do not give it.
    Print print{};

    /// The one of `row_notes` with which a row's remarks start, or nothing. Its words are the user's.
    std::string note_before(const std::string& remarks) const;
    /// Drops the columns in which every cell is empty.
    void drop_empty_columns();
    void drop_column(std::size_t column);
    /// The rows of a grouped header over those columns. The last has a span for each.
    std::vector<std::vector<Span>> header(std::span<const std::size_t> chosen) const;
};

/// The column of warnings and other remarks, which LaTeX turns into footnotes.
inline constexpr const char* kNotesHeading = "notes";
inline constexpr const char* kIntervalHeading = "95% CI";

/// One document. CSV has no titles or notes.
std::string render(std::span<const Table> tables, Format format, bool colour = false);

/// To standard output, at once.
void print(std::span<const Table> tables, Format format = Format::kTable);

/// The parts of Format::kHtml, for a page with more than tables. A table comes without its title.
std::string html_text(std::string_view text);
std::string html_table(const Table& table);
std::string html_page(std::string_view body);

/// Floats that fit the width and the height of a page.
std::string latex_table(Table table);

}  // namespace ecbench
