#include "cli/text/table.hpp"

#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "cli/text/typed.hpp"
#include "cli/text/warnings.hpp"

namespace ecbench {
namespace {

using Row = std::vector<std::string>;
using Escapes = std::map<std::string_view, std::string_view>;

std::string escape(std::string_view raw, const Escapes& escapes) {
    const std::string text = printable(raw);
    std::string result;
    for (std::string_view rest = text; !rest.empty();) {
        const auto found =
            std::ranges::find_if(escapes, [&](const auto& e) { return rest.starts_with(e.first); });
        result += found == escapes.end() ? rest.substr(0, 1) : found->second;
        rest.remove_prefix(found == escapes.end() ? 1 : found->first.size());
    }
    return result;
}

std::string markdown(std::string_view text) {
    static const Escapes escapes{{"\\", "\\\\"}, {"|", "\\|"},   {"*", "\\*"}, {"_", "\\_"},
                                 {"`", "\\`"},   {"[", "\\["},   {"]", "\\]"}, {"<", "&lt;"},
                                 {">", "&gt;"},  {"&", "&amp;"}, {"$", "\\$"}, {"~", "\\~"}};
    return escape(text, escapes);
}

std::string csv(const std::string& cell, bool numeric) {
    // A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text.
    const bool formula = !numeric && cell.find_first_of("=+-@\t\r") == 0;
    std::string text = formula ? "'" + cell : cell;
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    return fmt::format("\"{}\"", fmt::join(split(text, '"'), "\"\""));
}

/// The headings and then the rows, with `cell(text, column, is_heading)` applied to each cell.
template <class Cell>
std::vector<Row> lines_of(const Table& table, Cell cell) {
    std::vector<Row> lines(table.rows.size() + 1);
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        lines[0].push_back(cell(table.columns[c].heading, c, true));
        for (std::size_t r = 0; r < table.rows.size(); ++r)
            lines[r + 1].push_back(cell(table.rows[r][c], c, false));
    }
    return lines;
}

std::size_t width_of(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

/// For the formats that have no grouped headers.
std::string title_with_unit(const Table& table) {
    if (table.title.empty() || table.title.find(table.unit) != std::string::npos) return table.title;
    return fmt::format("{}, in {}", table.title, table.unit);
}

/// The table's own notes, after a line for each warning that stands among its remarks.
std::vector<std::string> notes_of(const Table& table) {
    std::string remarks;
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        if (table.columns[c].heading != kNotesHeading && table.columns[c].heading != "reason") continue;
        for (const Row& row : table.rows) remarks += row[c].substr(table.note_before(row[c]).size()) + " ";
    }
    std::vector<std::string> notes = mapped(warnings_in(remarks), [](const WarningDescription& warning) {
        return fmt::format("{}: {}.", warning.tag, warning.meaning);
    });
    append(notes, table.notes);
    return notes;
}

std::string render_plain(Table table, bool colour) {
    for (Table::Column& column : table.columns) {
        if (!column.short_heading.empty()) column.heading = column.short_heading;
    }
    std::vector<std::size_t> widths(table.columns.size());
    lines_of(table, [&](const std::string& text, std::size_t c, bool) {
        widths[c] = std::max(widths[c], width_of(text));
        return text;
    });
    const auto lines = lines_of(table, [&](const std::string& text, std::size_t c, bool) {
        const std::string padding(widths[c] - width_of(text), ' ');
        return table.columns[c].numeric ? padding + printable(text) : printable(text) + padding;
    });
    std::string out = table.title.empty() ? "" : printable(title_with_unit(table)) + "\n\n";
    for (const Row& row : lines) {
        std::string line = joined(row, "  ");
        line.erase(line.find_last_not_of(' ') + 1);
        out += colour && &row == lines.data() ? fmt::format("\033[1m{}\033[0m\n", line) : line + "\n";
    }
    const std::vector<std::string> notes = notes_of(table);
    if (!notes.empty()) out += "\n";
    for (const std::string& note : notes) out += printable(note) + "\n";
    return out;
}

std::string render_csv(const Table& table) {
    const auto cell = [&](const std::string& text, std::size_t c, bool) {
        return csv(text, table.columns[c].numeric);
    };
    std::string out;
    for (const Row& row : lines_of(table, cell)) out += joined(row, ",") + "\n";
    return out;
}

std::string render_markdown(const Table& table) {
    auto lines = lines_of(table, [](const std::string& text, std::size_t, bool) { return markdown(text); });
    Row& rule = *lines.emplace(lines.begin() + 1);
    for (const auto& column : table.columns) rule.emplace_back(column.numeric ? "---:" : "---");
    std::string out = table.title.empty() ? "" : fmt::format("### {}\n\n", markdown(title_with_unit(table)));
    for (const Row& row : lines) out += fmt::format("| {} |\n", fmt::join(row, " | "));
    const std::vector<std::string> notes = notes_of(table);
    if (!notes.empty()) out += "\n";
    for (const std::string& note : notes) out += markdown(note) + "\n";
    return out;
}

}  // namespace

std::string html_text(std::string_view text) {
    static const Escapes escapes{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
    return escape(text, escapes);
}

std::string html_table(const Table& table) {
    const auto cell = [&](std::string_view tag, const std::string& text, std::size_t c) {
        return fmt::format("<{0}{1}>{2}</{0}>", tag, table.columns[c].numeric ? " class=\"n\"" : "",
                           html_text(text));
    };
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    std::string out = "<div class=\"wide\"><table>\n";
    const auto header = table.header(all);
    for (const std::vector<Table::Span>& level : header) {
        out += "<tr>";
        for (const auto& [text, first, count] : level)
            out += &level == &header.back()
                       ? cell("th", text, first)
                       : fmt::format("<th colspan=\"{}\">{}</th>", count, html_text(text));
        out += "</tr>\n";
    }
    for (const Row& row : table.rows)
        out += fmt::format("<tr>{}</tr>\n",
                           joined(mapped(all, [&](std::size_t c) { return cell("td", row[c], c); }), ""));
    out += "</table></div>\n";
    for (const std::string& note : notes_of(table))
        out += fmt::format("<p class=\"note\">{}</p>\n", html_text(note));
    return out;
}

std::string html_page(std::string_view body) {
    return R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ecbench</title>
<style>
body { font-family: sans-serif; margin: 2em; }
h2, h3 { margin-top: 1.6em; }
table { border-collapse: collapse; font-size: 90%; }
th, td { padding: 0.2em 0.6em; text-align: left; vertical-align: top; border-bottom: 1px solid #ccc; }
img { max-width: 100%; width: 34em; vertical-align: top; margin: 0.5em 1em 0.5em 0; }
summary { cursor: pointer; padding: 0.2em 0; }
.papers { columns: 32em; font-size: 90%; }
.papers section { break-inside: avoid; padding-bottom: 1em; }
.papers ul { margin: 0; padding-left: 1.2em; }
.wide { overflow-x: auto; }
.n { text-align: right; font-variant-numeric: tabular-nums; }
th[colspan] { text-align: center; }
.note { margin: 0.3em 0; font-size: 80%; color: #444; }
</style>
)" + std::string(body) +
           "</html>\n";
}

void Table::drop_column(std::size_t column) {
    const auto place = static_cast<std::ptrdiff_t>(column);
    columns.erase(columns.begin() + place);
    for (Row& row : rows) row.erase(row.begin() + place);
}

std::string Table::note_before(const std::string& remarks) const {
    std::string note;
    for (const std::string& any : row_notes) {
        if (any.size() > note.size() && (remarks + ",").starts_with(any + ",")) note = any;
    }
    return note;
}

void Table::drop_empty_columns() {
    for (std::size_t c = columns.size(); c-- > 0;) {
        if (std::ranges::all_of(rows, [&](const Row& row) { return row[c].empty(); })) drop_column(c);
    }
}

std::vector<std::vector<Table::Span>> Table::header(std::span<const std::size_t> chosen) const {
    // All paths end in the last row, and start with as many empty groups as that takes.
    auto paths = mapped(chosen, [&](std::size_t c) {
        return columns[c].path.empty() ? Row{columns[c].heading} : columns[c].path;
    });
    std::size_t depth = 1;
    for (const Row& path : paths) depth = std::max(depth, path.size());
    for (Row& path : paths) path.insert(path.begin(), depth - path.size(), "");
    std::vector<std::vector<Span>> levels;
    for (std::size_t level = 0; level < depth; ++level) {
        std::vector<Span> spans;
        const bool last = level + 1 == depth;
        for (std::size_t i = 0; i < paths.size(); ++i) {
            const bool joins = !last && i > 0 && !paths[i][level].empty() &&
                               std::ranges::equal(std::span(paths[i]).first(level + 1),
                                                  std::span(paths[i - 1]).first(level + 1));
            if (!joins) spans.push_back({paths[i][level], i, 0});
            ++spans.back().count;
        }
        if (last || std::ranges::any_of(spans, [](const Span& span) { return !span.text.empty(); }))
            levels.push_back(spans);
    }
    return levels;
}

Format table_format(std::string_view name) {
    return static_cast<Format>(find_name({"--format"}, "format", name, kTableFormats));
}

std::string render(std::span<const Table> tables, Format format, bool colour) {
    std::vector<std::string> parts;
    for (const Table& table : tables) {
        if (format == Format::kTable) parts.push_back(render_plain(table, colour));
        if (format == Format::kCsv) parts.push_back(render_csv(table));
        if (format == Format::kMarkdown) parts.push_back(render_markdown(table));
        if (format == Format::kLatex) parts.push_back(latex_table(table));
        if (format == Format::kHtml)
            parts.push_back(fmt::format("<h2>{}</h2>\n{}", html_text(table.title), html_table(table)));
    }
    const std::string body = joined(parts, "\n");
    return format == Format::kHtml ? html_page(body) : body;
}

void print(std::span<const Table> tables, Format format) {
    std::cout << render(tables, format, use_colour()) << std::flush;
}

}  // namespace ecbench
