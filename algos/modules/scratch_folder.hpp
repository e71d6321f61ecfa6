// A temporary folder for the files of another program, which goes with this object.
#pragma once

#include <cstring>
#include <filesystem>
#include <fstream>

#include "algos/base/errors.hpp"
#include "algos/base/uncopyable.hpp"

namespace ecbench {

class ScratchFolder : Uncopyable {
public:
    ScratchFolder() {
        std::error_code error;
        std::string name = (std::filesystem::temp_directory_path(error) / "ecbench-XXXXXX").string();
        if (error || mkdtemp(name.data()) == nullptr)
            throw Unavailable("cannot make a temporary folder: {}; TMPDIR names another place",
                              error ? error.message() : std::strerror(errno));
        path_ = name;
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }

    std::string add(std::string_view name, std::string_view text) const {
        const std::filesystem::path file = path_ / name;
        std::error_code ignored;
        std::filesystem::create_directories(file.parent_path(), ignored);
        if (!(std::ofstream(file) << text << std::flush))
            throw Unavailable("cannot write {}: {}", file.string(), std::strerror(errno));
        return file;
    }

private:
    std::filesystem::path path_;
};

}  // namespace ecbench
