// Exit statuses, and the error that a user can put right.
#pragma once

#include <stdexcept>

#include "algos/algorithm.hpp"
#include "cli/text/format.hpp"

namespace ecbench {

enum ExitStatus {
    kSuccess = 0,
    kWrongOrFailed = 1,
    kBadUsage = 2,
    kUnavailableHere = 3,
    kInterrupted = 130,
};

/// A bad command line, file or input line.
class UsageError : public std::runtime_error {
public:
    template <class... Parts>
    explicit UsageError(std::string_view first, const Parts&... rest)
        : std::runtime_error(concat(first, rest...)) {}
};

inline ExitStatus status_for(const std::exception& error) {
    if (dynamic_cast<const Unavailable*>(&error) != nullptr) return kUnavailableHere;
    const bool usage = dynamic_cast<const UsageError*>(&error) != nullptr ||
                       dynamic_cast<const Inapplicable*>(&error) != nullptr;
    return usage ? kBadUsage : kWrongOrFailed;
}

/// Where a piece of input came from: a line of a file, or a flag.
struct Location {
    std::string source;
    int line = 0;

    std::string str() const {
        if (line == 0) return source;
        return source.empty() ? concat("line ", line) : concat(source, ":", line);
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        throw UsageError(str(), ": ", parts...);
    }
};

}  // namespace ecbench
