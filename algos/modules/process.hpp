// Runs another program. No shell sees an argument.
#pragma once

#include <spawn.h>

#include <filesystem>
#include <string>
#include <vector>

namespace ecbench {

inline constexpr int kNotStarted = -1;

enum class Errors { kShown, kDropped, kWithOutput };

/// The exit status, kNotStarted, or 128 and the signal that killed it. `output` takes its standard output,
/// which otherwise goes the way of its errors.
int run_program(std::vector<std::string> arguments, Errors errors, std::string* output = nullptr);

std::filesystem::path own_executable();

/// Starts it, and destroys the actions. Returns 0, or the number of an error.
int spawn(pid_t& child, std::vector<std::string>& arguments, posix_spawn_file_actions_t& actions);

}  // namespace ecbench
