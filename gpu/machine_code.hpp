// Counts instructions in CUDA's machine code, which NVIDIA's nvdisasm turns into text.
#pragma once

#include "gpu/inspection.hpp"

namespace ecbench {

/// ECBENCH_NVDISASM, else the copy that scripts/install-dependencies fetched, else the one on the path. Empty
/// if there is none.
std::string nvdisasm_path();

std::string disassemble(const std::string& cubin);

/// One pass of the listing's outermost loop. A loop inside it, at depth d, runs trips[d - 1] times.
ProductCost count_loop(const std::string& listing, std::span<const int> trips);

}  // namespace ecbench
