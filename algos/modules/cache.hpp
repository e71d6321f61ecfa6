// Compiled modules and GPU kernels on disk, in ECBENCH_CACHE or else ecbench/ in the user's cache folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ecbench {

/// Empty if there is none.
std::filesystem::path cache_folder();

/// The file of an entry. It starts with the content, so that a shared library can be loaded from it.
std::filesystem::path entry_path(const std::string& key, const std::filesystem::path& folder);

/// `key` is everything that decides the content. A damaged entry, or another key's, is none.
std::optional<std::string> read_cached(const std::string& key,
                                       const std::filesystem::path& folder = cache_folder());

/// An entry appears whole or not at all, so processes and threads may share the folder without a lock.
/// Returns whether it could be written.
bool write_cached(const std::string& key, const std::string& content,
                  const std::filesystem::path& folder = cache_folder());

/// Whether code from the folder may be run: it is this user's or root's, no other user can write to it, and
/// its file system allows execution.
bool is_safe_for_code(const std::filesystem::path& folder);

/// Whole, or empty if it cannot be read.
std::string file_content(const std::filesystem::path& file);

}  // namespace ecbench
