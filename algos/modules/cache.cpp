#include "algos/modules/cache.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "algos/base/random.hpp"

namespace ecbench {
namespace {

namespace fs = std::filesystem;

/// What follows the content: the whole key, and a checksum of the content.
std::string trailer_of(const std::string& key, std::string_view content) {
    return fmt::format("{}{:016x}", key, stable_hash(content));
}

}  // namespace

fs::path cache_folder() {
    for (const auto& [variable, below] :
         {std::pair{"ECBENCH_CACHE", ""}, {"XDG_CACHE_HOME", "ecbench"}, {"HOME", ".cache/ecbench"}}) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && *folder != '\0') return fs::absolute(folder) / below;
    }
    return {};
}

fs::path entry_path(const std::string& key, const fs::path& folder) {
    return folder.empty() ? folder : folder / fmt::format("{:016x}.code", stable_hash(key));
}

std::string file_content(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(text).str();
}

std::optional<std::string> read_cached(const std::string& key, const fs::path& folder) {
    const std::string entry = file_content(entry_path(key, folder));
    const std::size_t trailer = trailer_of(key, "").size();
    if (entry.size() <= trailer) return std::nullopt;
    std::string content = entry.substr(0, entry.size() - trailer);
    return entry.ends_with(trailer_of(key, content)) ? std::optional(std::move(content)) : std::nullopt;
}

bool write_cached(const std::string& key, const std::string& content, const fs::path& folder) {
    const fs::path path = entry_path(key, folder);
    if (path.empty()) return false;
    std::error_code error;
    if (fs::create_directories(path.parent_path(), error))
        fs::permissions(folder, fs::perms::group_write | fs::perms::others_write, fs::perm_options::remove,
                        error);
    std::string partial = path.string() + ".XXXXXX";
    const int descriptor = mkstemp(partial.data());
    if (descriptor < 0) return false;
    const std::string entry = content + trailer_of(key, content);
    const bool whole =
        fchmod(descriptor, 0644) == 0 && write(descriptor, entry.data(), entry.size()) == std::ssize(entry);
    if (close(descriptor) == 0 && whole && std::rename(partial.c_str(), path.c_str()) == 0) return true;
    fs::remove(partial, error);
    return false;
}

bool is_safe_for_code(const fs::path& folder) {
    struct stat facts {};
    struct statvfs system {};
    if (stat(folder.c_str(), &facts) != 0 || statvfs(folder.c_str(), &system) != 0) return false;
    // Where each user has a group of the same number, the usual umask lets that group write.
    const bool shared =
        (facts.st_mode & S_IWOTH) != 0 || ((facts.st_mode & S_IWGRP) != 0 && facts.st_gid != facts.st_uid);
    return (facts.st_uid == geteuid() || facts.st_uid == 0) && !shared && (system.f_flag & ST_NOEXEC) == 0;
}

}  // namespace ecbench
