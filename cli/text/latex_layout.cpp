#include "cli/text/latex_layout.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

/// A column's widths, in points.
struct Needs {
    double least = 0;    ///< Below it, words break or numbers overflow.
    double usual = 0;    ///< Below it, another panel reads better.
    double cells = 0;    ///< No cell wraps.
    double heading = 0;  ///< Nor does its heading.
};

/// A little more than its longest word takes, as a box's width is rounded down.
double word_room(const LatexText& text) {
    constexpr double kLongestWord = 70;
    return std::min(text.word_width(), kLongestWord) + 0.2;
}

Needs needs_of(const Table& table, std::size_t c) {
    const Table::Column& column = table.columns[c];
    const LatexText name(table.header(std::array{c}).back().front().text, table.print.math);
    Needs needs;
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    for (const std::vector<Table::Span>& level : table.header(all)) {
        for (const auto& [text, first, count] : level) {
            if (first == c && count == 1)
                needs.least = std::max(needs.least, word_room(LatexText(text, table.print.math)));
        }
    }
    if (column.numeric) {
        needs.least = std::max(needs.least, AlignedNumbers(table, c).width());
    } else {
        for (const auto& row : table.rows) {
            const LatexText cell(row[c], table.print.math);
            needs.least = std::max(needs.least, word_room(cell));
            needs.cells = std::max(needs.cells, cell.width());
        }
    }
    needs.cells = std::max(needs.cells, needs.least);
    needs.usual = std::clamp(table.print.width * (column.key ? 0.27 : 0.17), needs.least, needs.cells);
    needs.heading = std::max(needs.cells, name.width());
    return needs;
}

using Columns = std::vector<std::size_t>;

class ColumnFitter {
public:
    explicit ColumnFitter(const Table& table) : table_(table) {
        Columns values;
        for (std::size_t c = 0; c < table.columns.size(); ++c) {
            needs_.push_back(needs_of(table, c));
            (table.columns[c].key ? keys_ : values).push_back(c);
        }
        room_ = table.print.width + Panel::kGap - usual_width(keys_);
        // Columns under one heading stay together, if they fit.
        const auto header = table.header(values);
        for (const Table::Span& span : header[header.size() > 1 ? header.size() - 2 : 0]) {
            const std::span group = std::span(values).subspan(span.first, span.count);
            if (usual_width(group) <= room_)
                groups_.emplace_back(group.begin(), group.end());
            else
                for (const std::size_t c : group) groups_.push_back({c});
        }
    }

    /// As few as possible, and of even widths.
    std::vector<Panel> panels() const {
        double room = room_;
        while (room > 0 && packed(room - 1).size() == packed(room_).size()) --room;
        return mapped(packed(room), [this](const Columns& values) { return widened(values); });
    }

private:
    double usual_width(std::span<const std::size_t> columns) const {
        double sum = 0;
        for (const std::size_t c : columns) sum += needs_[c].usual + Panel::kGap;
        return sum;
    }

    std::vector<Columns> packed(double room) const {
        std::vector<Columns> panels(1);
        for (const Columns& group : groups_) {
            if (!panels.back().empty() && usual_width(panels.back()) + usual_width(group) > room)
                panels.emplace_back();
            append(panels.back(), group);
        }
        return panels;
    }

    /// Goes from one stage of widths to the next, for as long as there is room.
    Panel widened(const Columns& values) const {
        Panel panel{keys_, {}};
        append(panel.columns, values);
        std::ranges::sort(panel.columns);
        for (const std::size_t c : panel.columns) {
            const Table::Column& column = table_.columns[c];
            const bool is_marks = column.heading.empty() && c > 0 && c + 1 == table_.columns.size();
            panel.widths.push_back(column.numeric || is_marks ? needs_[c].least : 2 * LatexText::kFontSize);
        }
        for (const auto stage : {&Needs::least, &Needs::usual, &Needs::cells, &Needs::heading}) {
            const double spare = table_.print.width - panel.width_of(0, panel.columns.size());
            std::vector<double> wants;
            for (std::size_t i = 0; i < panel.columns.size(); ++i)
                wants.push_back(std::max(0.0, needs_[panel.columns[i]].*stage - panel.widths[i]));
            const double share = spare / std::max(std::accumulate(wants.begin(), wants.end(), 0.0), 1e-9);
            for (std::size_t i = 0; i < wants.size(); ++i)
                panel.widths[i] += wants[i] * std::clamp(share, 0.0, 1.0);
        }
        return panel;
    }

    const Table& table_;
    std::vector<Needs> needs_;
    Columns keys_;
    std::vector<Columns> groups_;
    double room_ = 0;
};

}  // namespace

std::optional<AlignedNumbers::Parts> AlignedNumbers::parts_of(const std::string& cell) {
    std::string_view rest = cell;
    const auto take_last = [&](char c) {
        const bool there = rest.ends_with(c);
        rest.remove_suffix(there ? 1 : 0);
        return there;
    };
    const bool starred = take_last('*');
    const bool times = take_last('x');
    if (rest.empty() || rest.find_first_not_of("0123456789.") != std::string_view::npos) return std::nullopt;
    const std::size_t point = std::min(rest.find('.'), rest.size());
    return Parts{std::string(rest.substr(0, point)), std::string(rest.substr(point)), times, starred};
}

AlignedNumbers::AlignedNumbers(const Table& table, std::size_t column) {
    for (const auto& row : table.rows) {
        const std::optional<Parts> parts = parts_of(row[column]);
        if (!parts) {
            others_ = std::max(others_, LatexText(row[column], false).width());
            continue;
        }
        whole_ = std::max(whole_, parts->whole.size());
        fraction_ = std::max(fraction_, parts->fraction.size());
        times_ = times_ || parts->times;
        starred_ = starred_ || parts->starred;
    }
}

double AlignedNumbers::width() const {
    constexpr double kWidestText = 90;  // The interval of two or three rounds can have dozens of digits.
    const std::string widest = std::string(whole_ + fraction_, '0') +
                               std::string(whole_ > 4 ? (whole_ - 1) / 3 : 0, '.') + (times_ ? "×" : "") +
                               (starred_ ? "*" : "");
    return std::max(std::min(others_, kWidestText), LatexText(widest, false).width());
}

std::optional<std::string> AlignedNumbers::source(const std::string& cell) const {
    const std::optional<Parts> parts = parts_of(cell);
    if (!parts) return std::nullopt;
    std::string out = parts->whole;
    for (auto place = std::ssize(out) - 3; whole_ > 4 && place > 0; place -= 3) out.insert(place, "\\,");
    out += parts->fraction + (parts->times ? "$\\times$" : "") + (parts->starred ? "*" : "");
    std::string padding(fraction_ - parts->fraction.size(), '0');
    if (parts->fraction.empty() && !padding.empty()) padding.front() = '.';
    if (times_ && !parts->times) padding += "$\\times$";
    if (starred_ && !parts->starred) padding += "*";
    return padding.empty() ? out : fmt::format("{}\\phantom{{{}}}", out, padding);
}

double Panel::width_of(std::size_t first, std::size_t count) const {
    const std::span part = std::span(widths).subspan(first, count);
    return std::accumulate(part.begin(), part.end(), kGap * (static_cast<double>(count) - 1));
}

std::vector<Panel> panels_of(const Table& table) {
    return ColumnFitter(table).panels();
}

std::vector<std::string> take_sections(Table& table) {
    constexpr double kLeastRows = 2.5;  // Of an average section.
    std::vector<std::string> best(table.rows.size());
    std::vector<std::string> titles = best;
    Table trial = table;
    for (std::size_t c = 0; c < trial.columns.size() && panels_of(table).size() > 1;) {
        const Table::Column& column = trial.columns[c];
        const auto keys = std::ranges::count_if(
            trial.columns, [](const Table::Column& any) { return any.key && !any.heading.empty(); });
        std::vector<std::string> longer = titles;
        std::vector<std::string> sections;
        for (std::size_t r = 0; r < longer.size(); ++r) {
            if (const std::string& cell = trial.rows[r][c]; !cell.empty())
                longer[r] += fmt::format("{}{}: {}", longer[r].empty() ? "" : "; ", column.heading, cell);
            if (r == 0 || longer[r] != sections.back()) sections.push_back(longer[r]);
        }
        const bool recurs = std::set(sections.begin(), sections.end()).size() < sections.size();
        if (!column.key || column.heading.empty() || keys == 1 || recurs ||
            static_cast<double>(sections.size()) * kLeastRows > static_cast<double>(longer.size())) {
            ++c;
            continue;
        }
        titles = longer;
        trial.drop_column(c);
        if (panels_of(trial).size() < panels_of(table).size())
            std::tie(table, best) = std::tie(trial, titles);
    }
    return best;
}

}  // namespace ecbench
