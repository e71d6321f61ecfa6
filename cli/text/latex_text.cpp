#include "cli/text/latex_text.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <map>

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/json.hpp"

namespace ecbench {
namespace {

/// Empty if the character needs no command, or has none.
std::string command_for(char32_t c) {
    // A row may not start with [ or *, which the \\ before it would take for its own.
    static const std::map<char32_t, std::string_view> text{{'\\', "\\textbackslash{}"},
                                                           {'&', "\\&"},
                                                           {'%', "\\%"},
                                                           {'$', "\\$"},
                                                           {'#', "\\#"},
                                                           {'_', "\\_"},
                                                           {'{', "\\{"},
                                                           {'}', "\\}"},
                                                           {'~', "\\textasciitilde{}"},
                                                           {'^', "\\textasciicircum{}"},
                                                           {'<', "\\textless{}"},
                                                           {'>', "\\textgreater{}"},
                                                           {'|', "\\textbar{}"},
                                                           {'[', "{[}"},
                                                           {'*', "{*}"},
                                                           {'`', "{}`"},
                                                           {U'–', "--"},
                                                           {U'—', "---"},
                                                           {U'‘', "{}`"},
                                                           {U'’', "'"},
                                                           {U'“', "``"},
                                                           {U'”', "''"},
                                                           {U'…', "\\dots{}"},
                                                           {U'\u00a0', "~"},
                                                           {U'\u2009', "\\,"},
                                                           {U'\u202f', "\\,"}};
    if (const auto found = text.find(c); found != text.end()) return std::string(found->second);

    static const std::map<char32_t, std::string> math = [] {
        std::map<char32_t, std::string> all;
        const auto add = [&](std::u32string_view characters, std::string_view commands) {
            const std::vector<std::string> each = split(commands, ' ');
            for (std::size_t i = 0; i < characters.size(); ++i) all[characters[i]] = each.at(i);
        };
        add(U"αβγδεζηθικλμνξοπρςστυφχψωµ",
            R"(\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi )"
            R"(\rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega \mu)");
        add(U"ΓΔΘΛΞΠΣΥΦΨΩϕϵℓ",
            R"(\Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon \Phi \Psi \Omega \phi \epsilon \ell)");
        add(U"×·±−÷≤≥≠≈≡∞→←∈√⊕⌊⌋⌈⌉°",
            R"(\times \cdot \pm - \div \le \ge \ne \approx \equiv \infty \to \gets \in \surd \oplus \lfloor )"
            R"(\rfloor \lceil \rceil ^\circ)");
        add(U"⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "^0 ^1 ^2 ^3 ^4 ^5 ^6 ^7 ^8 ^9 _0 _1 _2 _3 _4 _5 _6 _7 _8 _9");
        return all;
    }();
    const auto found = math.find(c);
    return found != math.end() ? fmt::format("${}$", found->second) : "";
}

/// Whether LaTeX's default encoding, OT1, has it or composes it.
bool is_in_every_font(char32_t c) {
    constexpr std::u32string_view kMissing = U"ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
    return c < 0x80 || (c >= U'À' && c <= U'ž' && kMissing.find(c) == std::u32string_view::npos);
}

/// In ems.
double width_of_character(char32_t c) {
    static const std::map<std::u32string_view, double> classes{
        {U"ijl.,:;'![]`|", 0.33},     {U" ftrsI()-", 0.42},    {U"cez", 0.48},  {U"0123456789ago/*–", 0.54},
        {U"bdhknpquvxy?\"J_$µ", 0.6}, {U"EFLPSTZBCRwé", 0.79}, {U"MWÆŒ—…", 1.1}};
    for (const auto& [characters, width] : classes) {
        if (characters.find(c) != std::u32string_view::npos) return width;
    }
    return c < 0x80 ? 0.89 : 1;
}

/// A stray byte becomes U+FFFD, as it does in JSON.
std::u32string characters_of(std::string_view text) {
    return std::filesystem::path(plain_text(parse_json(json_text(text)))).u32string();
}

std::string utf8_of(std::u32string_view characters) {
    return std::filesystem::path(characters);
}

}  // namespace

LatexText::LatexText(std::string_view text, bool math) : words_(1) {
    const std::u32string clean = characters_of(printable(text));
    for (std::u32string_view rest = clean; !rest.empty();) {
        if (const std::size_t end = rest.find('$', 1);
            math && rest[0] == '$' && end != std::string_view::npos && end > 1) {
            words_.back().push_back({utf8_of(rest.substr(0, end + 1)), 0.6 * static_cast<double>(end)});
            rest.remove_prefix(end + 1);
            continue;
        }
        if (math && rest.starts_with(U"\\$")) rest.remove_prefix(1);
        const char32_t c = rest.front();
        const std::string bytes = utf8_of({&c, 1});
        rest.remove_prefix(1);
        Glyph glyph{command_for(c), width_of_character(c)};
        if (glyph.source.empty() && !is_in_every_font(c))
            glyph = {fmt::format("{}{{{}}}{{{:04X}}}", kRareCommand, bytes, static_cast<unsigned>(c)), 6};
        if (glyph.source.empty()) glyph.source = bytes;
        const bool ligature = c == '-' && rest.starts_with('-');
        if (ligature) glyph.source += "{}";
        words_.back().push_back(glyph);
        const bool after_word =
            c == '-' && words_.back().size() > 2 && !rest.empty() && rest[0] >= 'a' && rest[0] < 0x80;
        if (c == ' ' || after_word) words_.emplace_back();
    }
}

double LatexText::width_of(const Word& word) {
    double ems = 0;
    for (const Glyph& glyph : word) ems += glyph.width;
    return ems * kFontSize;
}

double LatexText::width() const {
    double sum = 0;
    for (const Word& word : words_) sum += width_of(word);
    return sum;
}

double LatexText::word_width() const {
    return std::ranges::max(mapped(words_, width_of));
}

int LatexText::lines(double line_width) const {
    int count = 1;
    double used = 0;
    for (const Word& word : words_) {
        if (used > 0 && used + width_of(word) > line_width + 1e-6) {
            ++count;
            used = 0;
        }
        used += width_of(word);
        const int broken = static_cast<int>((used - 1e-6) / line_width);
        count += broken;
        used -= broken * line_width;
    }
    return count;
}

std::string LatexText::source(double line_width) const {
    std::string out;
    for (const Word& word : words_)
        out +=
            joined(mapped(word, &Glyph::source), width_of(word) > line_width + 1e-6 ? "\\allowbreak{}" : "");
    return out;
}

std::string LatexText::rare_definition() {
    // The character under XeLaTeX and LuaLaTeX, and its code point under pdflatex.
    return fmt::format("\\protected\\gdef{}#1#2{{\\ifdefined\\Umathcode#1\\else{{[U+#2]}}\\fi}}\n",
                       kRareCommand);
}

}  // namespace ecbench
