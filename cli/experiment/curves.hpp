// The curves that a command can name: the built-in ones, and those of the files that it has read so far.
#pragma once

#include "cli/experiment/curve_file.hpp"

namespace ecbench {

/// A curve's name, or the path of its file. From an experiment, a path is tried beside that file first.
const Curve& find_curve(const Location& where, std::string_view name);
/// Null if there is none. A file's curve hides a built-in one of its name.
const Curve* curve_named(std::string_view name);
/// By its name or an alias, or null.
const Curve* built_in_named(std::string_view name);
/// Whether find_curve() would take it for a path.
bool names_curve_file(std::string_view name);

/// Checks a curve's description, and keeps the curve for good. The same description gives the same object.
/// Without a name of its own, it is named after `file`.
const Curve& read_curve(const Node& description, const std::filesystem::path& file);

/// Where a user's curve was read. Empty for a built-in one.
std::filesystem::path file_of(const Curve& curve);
bool is_built_in(const Curve& curve);

}  // namespace ecbench
