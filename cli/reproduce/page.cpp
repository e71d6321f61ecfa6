// index.html: the claims, then each paper's tables and figures.
#include "cli/reproduce/reproduction.hpp"
#include "cli/results/claims.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        unsigned group = 0;
        for (std::size_t j = i; j < i + 3; ++j)
            group = group << 8 | (j < bytes.size() ? static_cast<unsigned char>(bytes[j]) : 0);
        for (std::size_t j = 0; j < 4; ++j)
            text += i + j <= bytes.size() ? kDigits[group >> (18 - 6 * j) & 63] : '=';
    }
    return text;
}

std::string element(std::string_view tag, std::string_view text) {
    return text.empty() ? "" : concat("<", tag, ">", html_text(text), "</", tag, ">\n");
}

std::string figure_html(const std::filesystem::path& stem, const std::string& title) {
    for (const auto& [suffix, type] : {std::pair{".svg", "svg+xml"}, {".png", "png"}}) {
        const std::string image = content_if_any(stem.string() + suffix);
        if (!image.empty())
            return concat("<img alt=\"", html_text(title), "\" src=\"data:image/", type, ";base64,",
                          base64(image), "\">\n");
    }
    return element(
        "p",
        concat("The figure ", quote(title),
               " has not been drawn: none of its cases was timed here, or `ecbench plot` has yet to run."));
}

std::string item_html(const Reproduction::Item& item, const std::filesystem::path& figures) {
    const Json& about = item.stored.presentation;
    const std::string title = plain_text(about.value("title", Json(item.name.id)));
    std::string out = element("h3", title) + element("p", plain_text(field(about, "/description")));
    const std::size_t planned = field(about, "/ids").size();
    if (item.stored.records.size() < planned)
        out += element("p", concat("Only ", item.stored.records.size(), " of its ", counted(planned, "case"),
                                   " have been run."));
    const Json& specs = field(about, "/figures");
    std::string images;
    for (std::size_t i = 0; i < specs.size(); ++i)
        images += figure_html(figures / item.name.paper / file_stem(item.name, specs, i),
                              specs[i].value("title", title));
    // What the experiment declares stays open. The list of all times behind a figure would bury it.
    const bool folded = !specs.empty() && field(about, "/tables").empty();
    for (const auto& [file, table] : item.tables) {
        const std::string html = element("h4", table.title == title ? "" : table.title) + html_table(table);
        if (folded && file == item.name.id)
            images += concat("<details><summary>The measurements</summary>\n", html, "</details>\n");
        else
            out += html;
    }
    return out + images;
}

std::string heading_of(const Reproduction& reproduction, const std::string& paper) {
    for (const Reproduction::Item& item : reproduction.items()) {
        const Json& heading = field(item.stored.presentation, "/paper");
        if (item.name.paper == paper && !heading.is_null()) return plain_text(heading);
    }
    return paper;
}

std::string summary_of(const Reproduction& reproduction) {
    std::vector<std::string> counts;
    for (const char* verdict : {"holds", "does-not-hold", "unclear", "not-measurable"}) {
        const Json& all = reproduction.verdicts();
        counts.push_back(concat(verdict, ": ", std::count_if(all.begin(), all.end(), [&](const Json& one) {
                                    return one.at("verdict") == verdict;
                                })));
    }
    std::vector<std::string> origins;
    bool quick = false;
    for (const Reproduction::Item& item : reproduction.items()) {
        add_origins(origins, in_order(item.stored.records));
        quick = quick || item.stored.presentation.value("quick", false);
    }
    return element("p", join(origins, " ")) +
           element("p", quick ? "Made with --quick: fewer cases and samples than a full run." : "") +
           element("h2", "Claims") + element("p", join(counts, "; ") + ".");
}

}  // namespace

std::string reproduction_page(const Reproduction& reproduction, const std::filesystem::path& figures) {
    std::vector<std::string> links;
    std::string sections;
    const std::string* paper = nullptr;
    for (const Reproduction::Item& item : reproduction.items()) {
        if (paper == nullptr || *paper != item.name.paper) {
            paper = &item.name.paper;
            const std::string anchor = concat("paper-", links.size());
            links.push_back(concat("<a href=\"#", anchor, "\">", html_text(*paper), "</a>"));
            sections +=
                concat("<h2 id=\"", anchor, "\">", html_text(heading_of(reproduction, *paper)), "</h2>\n");
        }
        sections += item_html(item, figures);
    }
    return html_page(concat(element("h1", "The papers, reproduced by ecbench"), "<p>", join(links, " · "),
                            "</p>\n", summary_of(reproduction),
                            html_table(claims_table(reproduction.verdicts())), sections));
}

}  // namespace ecbench
