#include "cli/resources.hpp"

namespace ecbench {

std::filesystem::path find_resource(const std::string& name, const std::string& member,
                                    const std::filesystem::path& chosen) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path beside = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
    for (const fs::path& folder : {chosen, beside / name, fs::path(ECBENCH_SOURCE_DIR) / name}) {
        if (!folder.empty() && fs::exists(folder / member, ignored)) return folder;
    }
    return {};
}

}  // namespace ecbench
