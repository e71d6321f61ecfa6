// Exit statuses, and the error that a user can put right.
#pragma once

#include <fmt/ranges.h>
#include <cstddef>

#include "algos/base/errors.hpp"

namespace ecbench {

enum ExitStatus {
    kSuccess = 0,
    kWrongOrFailed = 1,
    kBadUsage = 2,
    kUnavailableHere = 3,
    kInterrupted = 130,
};

/// A bad command line, file or input line.
struct UsageError : Error {
    using Error::Error;
};

inline ExitStatus status_for(const std::exception& error) {
    if (dynamic_cast<const Unavailable*>(&error) != nullptr) return kUnavailableHere;
    const bool usage = dynamic_cast<const UsageError*>(&error) != nullptr ||
                       dynamic_cast<const Inapplicable*>(&error) != nullptr;
    return usage ? kBadUsage : kWrongOrFailed;
}

inline std::string message_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "there is not enough memory"
                                                                  : error.what();
}

/// Where a piece of input came from: a line of a file, or a flag.
struct Location {
    std::string source;
    int line = 0;

    std::string str() const {
        if (line == 0) return source;
        return source.empty() ? fmt::format("line {}", line) : fmt::format("{}:{}", source, line);
    }

    [[noreturn]] void fail(std::string_view message) const { throw UsageError("{}: {}", str(), message); }
    template <class First, class... Rest>
    [[noreturn]] void fail(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest) const {
        fail(fmt::vformat(format, fmt::make_format_args(first, rest...)));
    }
};

}  // namespace ecbench
