// Source text that the build puts into the program, to be compiled at run time.
#pragma once

#include <span>
#include <string_view>

namespace ecbench {

struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

/// The headers of algos/, and the files of gpu/kernels/.
std::span<const EmbeddedFile> embedded_headers();
std::span<const EmbeddedFile> kernel_files();

}  // namespace ecbench
