// CUDA source to machine code. It needs the toolkit's NVRTC, and no GPU or driver.
#pragma once

#include <string>
#include <vector>

namespace ecbench {

struct Cubin {
    std::string image;
    std::string log;  ///< With the assembler's report of registers, spills and shared memory.
};

/// Why NVRTC cannot be used, with what to install. Empty if it can.
std::string nvrtc_problem();

/// Such as 90 for sm_90.
std::vector<int> nvrtc_architectures();

/// Goes through the kernel cache. Threads may call it at once.
Cubin compile_cubin(const std::string& source, int architecture);

}  // namespace ecbench
