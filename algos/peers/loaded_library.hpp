// What can be learnt of a shared library that is loaded.
#pragma once

#include <string>
#include <vector>

namespace ecbench {

/// The path of the library that holds the address.
std::string library_holding(const void* address);
/// The name that it gives itself, whatever its file is called. It may be empty.
std::string soname_of(const std::string& file);
/// The paths of all that it needs, by any route. Null stands for the program.
std::vector<std::string> libraries_needed_by(const char* file);
/// Whether the processor has MULX, and the library has no code that uses it.
bool lacks_mulx(const std::string& file);

}  // namespace ecbench
