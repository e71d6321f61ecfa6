#include "cli/system/generated.hpp"

#include <fmt/format.h>

#include <fstream>

#include "algos/base/random.hpp"
#include "cli/system/files.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

/// A line for each content that ecbench has written in that folder. Losing it only makes a file look edited.
std::filesystem::path list_beside(const std::filesystem::path& file) {
    return file.parent_path() / ".generated";
}

std::string line_for(std::string_view content) {
    return hex_id(stable_hash(content)) + "\n";
}

bool is_listed(const std::filesystem::path& file, std::string_view content) {
    return content_if_any(list_beside(file)).find(line_for(content)) != std::string::npos;
}

}  // namespace

void write_generated(const std::filesystem::path& file, std::string_view content) {
    created(std::filesystem::absolute(file).parent_path());
    if (std::filesystem::is_regular_file(file)) {
        if (const std::string old = content_if_any(file); old != content && !is_listed(file, old))
            note(printable(fmt::format("{} is not as ecbench wrote it, so it is kept as {}.", file.string(),
                                       set_aside(file).string())));
    }
    if (!is_listed(file, content)) std::ofstream(list_beside(file), std::ios::app) << line_for(content);
    write_atomically(file, content);
}

void remove_generated(const std::filesystem::path& file) {
    if (std::filesystem::is_regular_file(file) && is_listed(file, content_if_any(file)))
        std::filesystem::remove(file);
}

}  // namespace ecbench
