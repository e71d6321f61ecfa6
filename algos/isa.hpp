// The values of the option `isa`. Each algorithm offers those that it has code for.
#pragma once

#include "algos/option.hpp"

// The address of a backend's table, where that backend is built.
// NOLINTBEGIN(bugprone-macro-parentheses)
#if defined(__x86_64__)
#define ECBENCH_ON_X86(table) &table
#else
#define ECBENCH_ON_X86(table) nullptr
#endif
#if defined(__aarch64__)
#define ECBENCH_ON_ARM(table) &table
#else
#define ECBENCH_ON_ARM(table) nullptr
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace ecbench {

enum class Isa { kPortable, kPclmul, kVpclmul, kPmull, kAdx, kSse41, kAvx2, kIfma, kNeon };

}  // namespace ecbench
