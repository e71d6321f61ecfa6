// Ownership of a driver's handles, which may be pointers or integers.
#pragma once

#include <functional>
#include <vector>

namespace ecbench {

/// Runs the actions that it was given, last first, when it ends. As a member it also cleans up after a
/// constructor that throws. A failed release is ignored: nothing could be done about it, and its cause has
/// been reported.
class Releases {
public:
    Releases() = default;
    Releases(const Releases&) = delete;
    Releases& operator=(const Releases&) = delete;
    ~Releases() { run(); }

    void add(std::function<void()> release) { actions_.push_back(std::move(release)); }

    void run() {
        for (; !actions_.empty(); actions_.pop_back()) actions_.back()();
    }

private:
    std::vector<std::function<void()>> actions_;
};

}  // namespace ecbench
