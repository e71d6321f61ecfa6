// Tables, pages and figures, whose names ecbench chooses. A file of that name that it did not write is kept.
#pragma once

#include <filesystem>
#include <string_view>

namespace ecbench {

/// Creates the folder if need be. Another file of that name, or an edited one, is first set aside, with a
/// note.
void write_generated(const std::filesystem::path& file, std::string_view content);
/// Removes the file, if it is as ecbench wrote it.
void remove_generated(const std::filesystem::path& file);

}  // namespace ecbench
