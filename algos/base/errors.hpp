// Errors whose messages are formatted, and the reasons for which a case ends early.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace ecbench {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    template <class First, class... Rest>
    Error(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
        : std::runtime_error(fmt::vformat(format, fmt::make_format_args(first, rest...))) {}
};

/// A case that makes no sense, such as halving on a prime curve.
struct Inapplicable : Error {
    using Error::Error;
};

/// A sensible case that this machine or this build cannot run.
struct Unavailable : Error {
    using Error::Error;
};

/// A failure after which nothing that this process computes or times can be trusted.
struct ProcessSpoilt : Error {
    using Error::Error;
};

/// A device's failure after which its driver refuses all further work from this process.
struct DeviceLost : ProcessSpoilt {
    using ProcessSpoilt::ProcessSpoilt;
};

/// An output that differs from the reference's.
struct WrongResult : Error {
    using Error::Error;
};

}  // namespace ecbench
