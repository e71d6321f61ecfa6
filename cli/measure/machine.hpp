// What the operating system says of this machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/json.hpp"

namespace ecbench {

struct Machine {
    std::string processor;
    int cores = 0;       ///< Physical ones that this process may use.
    int processors = 0;  ///< Logical ones.
    std::optional<std::string> governor{};
    std::optional<bool> turbo{};
    std::optional<bool> hyperthreading{};
    std::optional<double> cpu_quota{};  ///< In cores: the tightest limit of this process's control groups.
    bool virtual_machine = false;
    double load = 0;

    /// `root` holds proc and sys.
    static Machine read(const std::filesystem::path& root = "/");

    Json to_json() const;

    struct Hazard {
        std::string_view name;
        std::string message;
    };
    /// What would spoil a measurement.
    std::vector<Hazard> hazards() const;
};

/// The record's `build`.
Json build_json();

}  // namespace ecbench
