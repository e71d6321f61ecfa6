// The shared libraries that a command line names. They stay loaded.
#pragma once

#include <deque>
#include <filesystem>

#include "cli/experiment/registry.hpp"

namespace ecbench {

/// A peer is NAME=LIBRARY, which has that peer call that library; NAME-SUFFIX adds a second such peer. A
/// plugin adds its algorithms, through include/ecbench/plugin.h.
void load_libraries(std::span<const std::string> peers, std::span<const std::string> plugins);

void add_plugin(const Location& where, const std::filesystem::path& file);

/// Lower-case letters, digits and `joiners`. `what` is "an option", ...
std::string_view checked_name(const Location& where, std::string_view what, const char* name,
                              std::string_view joiners);

/// Descriptions only point to their parts, so these last as long as the libraries.
template <class Part>
Part& lasting(Part part) {
    static std::deque<Part> parts;
    return parts.emplace_back(std::move(part));
}

}  // namespace ecbench
