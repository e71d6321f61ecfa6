
#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

std::string folded(std::string_view name) {
    std::string result;
    for (const char c : trim(name)) {
        if (c != '-' && c != '_' && c != ' ')
            result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

/// Two neighbours that changed places count as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(d[0].begin(), d[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        d[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            d[i][j] = std::min(
                {d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), d[i - 1][j] + 1, d[i][j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d.back().back();
}

std::string digits_in(std::string_view name) {
    std::string digits(name);
    std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
    return digits;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
    // A leading hyphen is a sign: "-2" is not the choice "2".
    return a == b || (trim(a).starts_with('-') == b.starts_with('-') && folded(a) == folded(b));
}

bool is_misspelling(std::string_view typed, std::string_view valid) {
    return 3 * edit_distance(typed, valid) <= std::max(typed.size(), valid.size());
}

bool is_misspelt_curve(std::string_view typed, std::string_view valid) {
    return std::min(typed.size(), valid.size()) >= 7 &&
           (typed.size() != valid.size() || std::ranges::is_permutation(typed, valid)) &&
           edit_distance(typed, valid) == 1 && digits_in(typed) == digits_in(valid);
}

void fail_unknown(const Location& where, std::string_view what, std::string_view name,
                  std::span<const std::string_view> valid, Resemblance* resembles) {
    if (valid.empty()) where.fail("unknown {} {}", what, quote(name));
    const std::string typed = folded(name.substr(0, 100));
    const auto distance = [&](std::string_view candidate) { return edit_distance(typed, folded(candidate)); };
    const std::string_view nearest = *std::ranges::min_element(valid, {}, distance);
    if (!resembles(typed, folded(nearest)))
        where.fail("unknown {} {}. Valid: {}", what, quote(name), joined(valid, ", "));
    where.fail("unknown {} {}; did you mean {}?{}", what, quote(name), quote(nearest),
               valid.size() > 5 ? "" : " Valid: " + joined(valid, ", "));
}

std::size_t find_name(const Location& where, std::string_view what, std::string_view name,
                      std::span<const std::string_view> valid) {
    for (std::size_t i = 0; i < valid.size(); ++i) {
        if (same_name(name, valid[i])) return i;
    }
    fail_unknown(where, what, name, valid);
}

}  // namespace ecbench
