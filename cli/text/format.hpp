// Numbers and strings for people to read. Nothing here depends on the locale.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace ecbench {

template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    const auto append = [&]<class Part>(const Part& part) {
        if constexpr (std::integral<Part>) {
            text += std::to_string(part);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

template <class Range>
std::string join(const Range& items, std::string_view separator) {
    std::string text;
    std::string_view between;
    for (const auto& item : items) {
        text += concat(between, item);
        between = separator;
    }
    return text;
}

std::vector<std::string> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);

/// Replaces control characters, which would break a line or command a terminal.
std::string printable(std::string_view text);
/// In double quotes, printable, and cut short if it is long.
std::string quote(std::string_view text);

std::string fixed(double value, int decimals);
/// At least `digits` significant digits, and no exponent.
std::string significant(double value, int digits = 3);
/// "40 s", "12 min" or "1.5 h".
std::string duration_text(double seconds);
/// "1 case" or "2 cases".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace ecbench
