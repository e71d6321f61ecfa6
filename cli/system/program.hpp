// Other programs, and the files that this one needs at run time. No shell sees an argument.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "algos/base/uncopyable.hpp"
#include "algos/modules/process.hpp"
#include "cli/text/json.hpp"

namespace ecbench {

/// A program that is spoken to in messages on its standard input. Its output goes to standard error.
class Companion : Uncopyable {
public:
    explicit Companion(std::vector<std::string> arguments);
    /// Hangs up, and waits for it to end.
    ~Companion();

    /// Null if it has ended.
    Json ask(const Json& request);

private:
    int socket_ = -1;
    pid_t process_ = 0;
    std::string received_;
};

/// Whether it is an ELF file that only another program can load.
bool is_shared_library(const std::filesystem::path& file);

/// Of a library that is loaded, and of those that it needs and this program does not.
std::uint64_t hash_of_library(const std::filesystem::path& file);

std::vector<pid_t> own_children();

/// While it lives, what this process writes to standard output goes to standard error.
class DivertedOutput : Uncopyable {
public:
    DivertedOutput();
    ~DivertedOutput();

private:
    int output_;
};

/// The same for the rest of the process.
void divert_output();

/// The first folder that holds `member`: `chosen`, or that of this name among the installed files, beside the
/// binary's folder, or in the source tree. Empty if none does.
std::filesystem::path find_resource(const std::string& name, const std::string& member,
                                    const std::filesystem::path& chosen = {});

/// Runs the package in plots/.
class Python {
public:
    /// Throws Unavailable if matplotlib or the package is missing.
    Python();

    /// Calls main(arguments) of one of the package's modules, and returns the exit status. `input` is its
    /// standard input. It ends with this process.
    int run(const std::string& module, const std::vector<std::string>& arguments,
            std::string_view input = "") const;

private:
    std::string interpreter_;
    std::string package_;
};

}  // namespace ecbench
