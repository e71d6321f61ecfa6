// What the operating system says of this machine.
#pragma once

#include <filesystem>
#include "cli/record/provenance.hpp"

namespace ecbench {

struct Machine : MachineFacts {
    double load = 0;
    double busy_processors = 0;  ///< read() leaves it at 0.

    /// `root` holds proc and sys.
    static Machine read(const std::filesystem::path& root = "/");

    struct Hazard {
        std::string_view name;
        std::string message;
    };
    /// What would spoil a measurement.
    std::vector<Hazard> hazards() const;
};

/// Sleeps for a moment, and says how many of this process's processors other work kept busy meanwhile. The
/// load average lags by a minute, and in a container it is the host's.
double busy_processors();

BuildFacts this_build();
const std::string& executable_hash();
std::string host_name();

}  // namespace ecbench
