// The system's C++ compiler, as it turns a few generated lines and our headers into a shared library.
#pragma once

#include <string>

#include "algos/isa/instruction_set.hpp"

namespace ecbench {

/// The first line of what the compiler says of its version. Empty if there is no compiler. It is the one that
/// ECBENCH_CXX names, or else the one that built ecbench, or else c++.
const std::string& compiler_version();

/// All but the compiler that decides what compile_library() gives: the source, the flags, and a hash of the
/// headers.
std::string compiler_input(const std::string& source, const InstructionSet& set);

/// The bytes of the library. Throws Unavailable, with the compiler's first error. Threads may call it at
/// once.
std::string compile_library(const std::string& source, const InstructionSet& set);

/// Whether modules are compiled so that a debugger can name their lines. Their machine code is the same.
inline bool modules_have_line_numbers = false;

}  // namespace ecbench
