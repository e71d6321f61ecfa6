// Standard error, colour and the progress bar.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <string_view>

#include "algos/base/uncopyable.hpp"

namespace ecbench {

/// Only on a terminal, and never if NO_COLOR is set.
bool use_colour(int descriptor = STDOUT_FILENO);

void note(std::string_view message);
void warn(std::string_view message);
void complain(std::string_view message);

/// A bar on standard error, if that is a terminal. Messages erase it first.
class Progress : Uncopyable {
public:
    Progress();
    ~Progress();

    /// `fraction` runs from 0 to 1.
    void show(double fraction, std::string_view activity);

private:
    bool enabled_;
    std::int64_t started_ns_;
    std::int64_t drawn_ns_ = 0;
};

}  // namespace ecbench
