#include "algos/modules/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

namespace ecbench {

int spawn(pid_t& child, std::vector<std::string>& arguments, posix_spawn_file_actions_t& actions) {
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
    std::vector<char*> environment;
    for (char** variable = environ; *variable != nullptr; ++variable) environment.push_back(*variable);
    // The program may start others, as a compiler does its linker.
    std::string usual_path = "PATH=/usr/local/bin:/usr/bin:/bin";
    if (std::getenv("PATH") == nullptr) environment.push_back(usual_path.data());
    environment.push_back(nullptr);
    const int error =
        posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int run_program(std::vector<std::string> arguments, Errors errors, std::string* output) {
    std::array<int, 2> pipe_ends{};
    if (output != nullptr && pipe2(pipe_ends.data(), O_CLOEXEC) != 0) return kNotStarted;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (errors == Errors::kDropped)
            posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_WRONLY, 0);
    }
    if (output != nullptr) posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDOUT_FILENO);
    if (errors == Errors::kWithOutput)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = spawn(child, arguments, actions);
    if (output != nullptr) {
        close(pipe_ends[1]);
        std::array<char, 4096> chunk{};
        for (ssize_t count = 0; (count = read(pipe_ends[0], chunk.data(), chunk.size())) > 0;)
            output->append(chunk.data(), count);
        close(pipe_ends[0]);
    }
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child) return kNotStarted;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::filesystem::path own_executable() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

}  // namespace ecbench
