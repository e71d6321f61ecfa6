// A table as LaTeX floats. Floats, and not longtable, because they need no package and work on two columns.
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/latex_layout.hpp"
#include "cli/text/warnings.hpp"

namespace ecbench {
namespace {

constexpr double kLeading = 9.5;
/// Of a float. The lowest text area that a preset has is LNCS's 549 pt.
constexpr double kMostHeight = 520;
/// LaTeX can hold back only so many floats.
constexpr std::size_t kFloatsBeforeFlush = 8;
constexpr std::string_view kRulesWithoutBooktabs =
    R"(\ifdefined\toprule\else\let\toprule\hline\let\midrule\hline\let\bottomrule\hline\def\cmidrule(#1)#2{\cline{#2}}\fi)";

using Row = std::vector<std::string>;

/// A key that is the same in every row is said once, under the table.
void state_constant_keys(Table& table) {
    std::vector<std::string> constants;
    for (std::size_t c = table.columns.size(); c-- > 0 && table.rows.size() > 1;) {
        const auto same = [&](const Row& row) { return row[c] == table.rows[0][c]; };
        if (!table.columns[c].key || std::ranges::count(table.columns, true, &Table::Column::key) == 1 ||
            !std::ranges::all_of(table.rows, same))
            continue;
        constants.insert(constants.begin(), fmt::format("{} {}", table.columns[c].heading, table.rows[0][c]));
        table.drop_column(c);
    }
    if (!constants.empty())
        table.notes.insert(table.notes.begin(), fmt::format("In every row: {}.", joined(constants, ", ")));
}

std::string letter_of(std::size_t index) {
    return (index >= 26 ? letter_of(index / 26 - 1) : "") + static_cast<char>('a' + index % 26);
}

/// A row's note, each warning, and each run of other text.
Row remarks_in(std::string cell, const Table& table) {
    Row remarks;
    const std::string note = table.note_before(cell);
    if (!note.empty()) remarks.push_back(note);
    bool in_phrase = false;
    for (const std::string& part : split(cell.erase(0, note.size()), ',')) {
        const bool is_warning =
            trim(part).find(' ') == std::string_view::npos || trim(part).starts_with("not ");
        if (in_phrase && !is_warning)
            remarks.back() += "," + part;
        else if (!trim(part).empty())
            remarks.emplace_back(trim(part));
        in_phrase = !is_warning;
    }
    return remarks;
}

class Writer {
public:
    explicit Writer(Table table) : table_(std::move(table)), marks_(table_.rows.size()) {
        if (std::ranges::none_of(table_.columns, &Table::Column::key)) table_.columns.front().key = true;
        state_constant_keys(table_);
        if (table_.columns.back().heading == kNotesHeading) turn_remarks_into_marks();
        sections_ = take_sections(table_);
        for (std::size_t c = 0; c < table_.columns.size(); ++c) numbers_.emplace_back(table_, c);
        panels_ = panels_of(table_);
    }

    std::string write() {
        begin_float();
        for (const Panel& panel : panels_) write_panel(panel);
        write_footnotes();
        for (const std::string& note : table_.notes) {
            if (!has_room(note_height(note))) turn_page();
            write_paragraph(note_source(note));
            height_ += note_height(note);
        }
        end_float();
        const bool rare = out_.find(LatexText::kRareCommand) != std::string::npos;
        return (rare ? LatexText::rare_definition() : "") + out_;
    }

private:
    LatexText text(std::string_view raw) const { return {raw, table_.print.math}; }
    bool has_room(double height) const { return height_ + height <= kMostHeight; }
    bool is_marks(std::size_t c) const { return !footnotes_.empty() && c + 1 == table_.columns.size(); }
    std::string_view environment() const { return table_.print.both_columns ? "table*" : "table"; }

    /// Each remark gets a letter.
    void turn_remarks_into_marks() {
        table_.columns.back() = {.heading = "", .key = true};
        for (std::size_t r = 0; r < table_.rows.size(); ++r) {
            for (const std::string& remark : remarks_in(table_.rows[r].back(), table_)) {
                const std::string footnote =
                    contains(table_.row_notes, remark) ? remark : in_plain_words(remark);
                append_once(footnotes_, footnote);
                marks_[r].insert(find_in(footnotes_, footnote) - footnotes_.data());
            }
            table_.rows[r].back() = joined(mapped(marks_[r], letter_of), ",");
        }
    }

    void begin_float() {
        out_ += fmt::format("\\begin{{{}}}[tbp]\n{}\n\\centering\n", environment(), kRulesWithoutBooktabs);
        const LatexText caption = text(table_.print.caption.empty() ? table_.title : table_.print.caption);
        // A caption may be set in 12 points.
        const double caption_width = table_.print.width * LatexText::kFontSize / 12;
        height_ = 20 + 14.5 * (floats_ == 0 ? caption.lines(caption_width) : 1);
        const std::string& label = table_.print.label;
        const bool numbered = caption.width() > 0 || !label.empty();
        if (floats_ == 0 && numbered)
            out_ += fmt::format("\\caption{{{}}}{}\n\\smallskip\n", caption.source(caption_width),
                                label.empty() ? "" : fmt::format("\\label{{{}}}", label));
        out_ += fmt::format(
            "\\fontsize{{{}}}{{{}}}\\selectfont\\frenchspacing\\setlength{{\\tabcolsep}}{{{}pt}}\n",
            LatexText::kFontSize, kLeading, Panel::kGap / 2);
        if (floats_++ > 0 && numbered) out_ += "\\tablename~\\thetable{} (continued)\\par\\smallskip\n";
    }

    void end_float() {
        write_footnotes();
        out_ += fmt::format("\\end{{{}}}\n", environment());
    }

    void turn_page() {
        end_float();
        rows_on_page_ = 0;
        if (floats_ % kFloatsBeforeFlush == 0) out_ += "\\clearpage\n";
        begin_float();
    }

    double note_height(const std::string& note) const {
        return kLeading * text(note).lines(table_.print.width - 2 * LatexText::kFontSize);
    }

    /// All in one paragraph.
    double footnotes_height(const std::set<std::size_t>& marks) const {
        const auto with_mark = [&](std::size_t i) {
            return fmt::format("{}-{}", letter_of(i), footnotes_[i]);
        };
        return marks.empty() ? 0 : note_height(joined(mapped(marks, with_mark), " -- "));
    }

    std::string note_source(const std::string& note) const {
        return text(note).source(table_.print.width / 2);
    }
    void write_paragraph(const std::string& source) {
        out_ += fmt::format("{{\\raggedright {}\\par}}\n", source);
    }

    void write_footnotes() {
        if (marks_on_page_.empty()) return;
        height_ += footnotes_height(marks_on_page_);
        const auto footnote = [&](std::size_t i) {
            return fmt::format("\\textsuperscript{{{}}}\\,{}", letter_of(i), note_source(footnotes_[i]));
        };
        write_paragraph(joined(mapped(std::exchange(marks_on_page_, {}), footnote), "\\quad "));
    }

    struct Line {
        std::string source;
        double height = kLeading;

        /// `place` is that of \parbox, and `ragged` the command that aligns its lines.
        std::string cell(const LatexText& content, double width, char place, std::string_view ragged) {
            if (content.width() <= width + 1e-6) return content.source();
            height = std::max(height, kLeading * content.lines(width));
            return fmt::format("\\parbox[{}]{{{:.1f}pt}}{{\\{}\\strut {}\\strut}}", place,
                               std::floor(width * 10) / 10, ragged, content.source(width - 0.1));
        }
    };

    Line header_of(const Panel& panel) const {
        std::string kinds;
        for (const std::size_t c : panel.columns) kinds += table_.columns[c].numeric ? 'r' : 'l';
        Line all{fmt::format("\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n", kinds), 24};
        const auto header = table_.header(panel.columns);
        for (const std::vector<Table::Span>& level : header) {
            Line line;
            std::vector<std::string> cells;
            std::string rules;
            for (const auto& [name, first, count] : level) {
                const double width = panel.width_of(first, count);
                if (&level == &header.back() || name.empty()) {
                    cells.push_back(line.cell(text(name), width, 'b',
                                              kinds[first] == 'r' ? "raggedleft" : "raggedright"));
                    continue;
                }
                const bool last = first + count == kinds.size();
                cells.push_back(fmt::format("\\multicolumn{{{}}}{{{}c{}}}{{{}}}", count,
                                            first == 0 ? "@{}" : "", last ? "@{}" : "",
                                            line.cell(text(name), width, 'b', "centering")));
                rules += fmt::format("\\cmidrule({}){{{}-{}}}", last ? "l" : "lr", first + 1, first + count);
            }
            all.source += fmt::format("{} \\\\\n{}\n", fmt::join(cells, " & "),
                                      &level == &header.back() ? "\\midrule" : rules);
            all.height += line.height + 5;
        }
        return all;
    }

    /// The leading keys that the row `above` has too are left out.
    Line row_of(const Panel& panel, const Row& row, const Row* above) const {
        Line line;
        std::vector<std::string> cells;
        for (std::size_t i = 0; i < panel.columns.size(); ++i) {
            const std::size_t c = panel.columns[i];
            const bool more_keys = c + 1 < row.size() && table_.columns[c + 1].key && !is_marks(c + 1);
            if (above != nullptr && (!more_keys || (*above)[c] != row[c])) above = nullptr;
            if (above != nullptr || row[c].empty())
                cells.emplace_back();
            else if (is_marks(c))
                cells.push_back(fmt::format("\\textsuperscript{{{}}}", row[c]));
            else if (!table_.columns[c].numeric)
                cells.push_back(line.cell(text(row[c]), panel.widths[i], 't', "raggedright"));
            else if (const std::optional<std::string> number = numbers_[c].source(row[c]))
                cells.push_back(*number);
            else
                cells.push_back(line.cell({row[c], false}, panel.widths[i], 't', "raggedleft"));
        }
        line.source = joined(cells, " & ") + " \\\\\n";
        return line;
    }

    /// A row without any value stands in the first panel.
    bool shows(const Panel& panel, const Row& row) const {
        const auto has_value_in = [&](const Panel& any) {
            return std::ranges::any_of(
                any.columns, [&](std::size_t c) { return !table_.columns[c].key && !row[c].empty(); });
        };
        return has_value_in(panel) ||
               (&panel == panels_.data() && std::ranges::none_of(panels_, has_value_in));
    }

    Line section_of(const Panel& panel, const std::string& title, bool first) const {
        Line line;
        if (title.empty()) return {"", 0};
        const std::string cell = line.cell(text(title), table_.print.width, 't', "raggedright");
        line.source = fmt::format("{}\\multicolumn{{{}}}{{@{{}}l@{{}}}}{{\\itshape {}}} \\\\\n",
                                  first ? "" : "\\noalign{\\smallskip}", panel.columns.size(), cell);
        line.height += 4;
        return line;
    }

    /// With the header that it needs at the top, and its section's title if that starts there.
    Line lines_of(const Panel& panel, std::size_t r, std::optional<std::size_t> above) const {
        const bool starts = !above || sections_[*above] != sections_[r];
        Line all = above ? Line{"", 0} : header_of(panel);
        for (const Line& line : {section_of(panel, starts ? sections_[r] : "", !above),
                                 row_of(panel, table_.rows[r], starts ? nullptr : &table_.rows[*above])}) {
            all.source += line.source;
            all.height += line.height;
        }
        return all;
    }

    /// What must follow the last rows on their page, unless it would fill much of it.
    double closing_height() const {
        double sum = 0;
        for (const std::string& note : table_.notes) sum += note_height(note);
        return sum < kMostHeight / 2 ? sum : 0;
    }

    void write_panel(const Panel& panel) {
        constexpr std::string_view kEnd = "\\bottomrule\n\\end{tabular}\\par\\medskip\n";
        constexpr std::size_t kRowsTogether = 4;        // At the start and at the end.
        constexpr std::size_t kRowsOfAShortPanel = 20;  // Which stays on one page.
        std::vector<std::size_t> shown;
        for (std::size_t r = 0; r < table_.rows.size(); ++r) {
            if (shows(panel, table_.rows[r])) shown.push_back(r);
        }
        std::optional<std::size_t> above;
        for (std::size_t i = 0; i < shown.size(); ++i) {
            const bool ends = shown.size() - i <= (i == 0 ? kRowsOfAShortPanel : kRowsTogether);
            const std::size_t ahead = above ? 1 : kRowsTogether;
            const std::size_t count = ends ? shown.size() - i : ahead;
            double height = ends && &panel == &panels_.back() ? closing_height() : 0;
            std::set<std::size_t> marks = marks_on_page_;
            for (std::size_t j = i; j < i + count; ++j) {
                height += lines_of(panel, shown[j], j == i ? above : shown[j - 1]).height;
                marks.insert(marks_[shown[j]].begin(), marks_[shown[j]].end());
            }
            if (rows_on_page_ > 0 && !has_room(height + footnotes_height(marks))) {
                if (above) out_ += kEnd;
                turn_page();
                above.reset();
            }
            const Line lines = lines_of(panel, shown[i], above);
            out_ += lines.source;
            height_ += lines.height;
            marks_on_page_.insert(marks_[shown[i]].begin(), marks_[shown[i]].end());
            above = shown[i];
            ++rows_on_page_;
        }
        out_ += (above ? "" : header_of(panel).source) + std::string(kEnd);
    }

    Table table_;
    std::vector<std::string> footnotes_;
    std::vector<std::set<std::size_t>> marks_;  ///< Each row's footnotes.
    std::vector<std::string> sections_;         ///< Each row's.
    std::vector<AlignedNumbers> numbers_;
    std::vector<Panel> panels_;

    std::string out_;
    std::size_t floats_ = 0;
    std::size_t rows_on_page_ = 0;
    double height_ = 0;
    std::set<std::size_t> marks_on_page_;
};

}  // namespace

std::string latex_table(Table table) {
    return table.columns.empty() ? "" : Writer(std::move(table)).write();
}

}  // namespace ecbench
