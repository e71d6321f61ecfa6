// The folders of the source tree that the binary needs at run time.
#pragma once

#include <filesystem>

namespace ecbench {

/// The first folder that holds `member`: `chosen`, or that of this name beside the binary's folder or in the
/// source tree. Empty if none does.
std::filesystem::path find_resource(const std::string& name, const std::string& member,
                                    const std::filesystem::path& chosen = {});

}  // namespace ecbench
