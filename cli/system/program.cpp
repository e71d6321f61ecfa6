#include "cli/system/program.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <fstream>
#include <span>

#include "algos/base/lists.hpp"
#include "algos/base/random.hpp"
#include "algos/modules/cache.hpp"
#include "algos/peers/loaded_library.hpp"
#include "cli/system/messages.hpp"

namespace ecbench {

Companion::Companion(std::vector<std::string> arguments) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot make a socket");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int error = spawn(process_, arguments, actions);
    close(ends[1]);
    socket_ = ends[0];
    if (error == 0) return;
    close(socket_);
    throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
}

Companion::~Companion() {
    close(socket_);
    waitpid(process_, nullptr, 0);
}

Json Companion::ask(const Json& request) {
    send_line(socket_, request);
    return next_message(socket_, received_);
}

bool is_shared_library(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const auto read = [&](auto& part) {
        return !stream.read(reinterpret_cast<char*>(&part), sizeof part).fail();
    };
    Elf64_Ehdr header{};
    if (!read(header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_type != ET_DYN)
        return false;
    stream.seekg(static_cast<std::streamoff>(header.e_phoff));
    Elf64_Phdr segment{};
    for (int i = 0; i < header.e_phnum && read(segment); ++i) {
        if (segment.p_type == PT_INTERP) return false;
    }
    return true;
}

std::uint64_t hash_of_library(const std::filesystem::path& file) {
    std::vector<std::string> files = libraries_needed_by(nullptr);
    const std::size_t ours = files.size();
    for (const std::string& needed : libraries_needed_by(file.c_str())) append_once(files, needed);
    std::uint64_t hash = stable_hash(file_content(file));
    for (const std::string& needed : std::span(files).subspan(ours))
        hash = stable_hash(fmt::format("{}{}", hash, file_content(needed)));
    return hash;
}

std::vector<pid_t> own_children() {
    std::vector<pid_t> children;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        // Its number, its name in brackets, its state and its parent.
        std::string facts;
        std::getline(std::ifstream(entry.path() / "stat"), facts);
        const std::size_t name_end = facts.rfind(") ");
        if (name_end != std::string::npos && std::stoi(facts.substr(name_end + 4)) == getpid())
            children.push_back(std::stoi(facts));
    }
    return children;
}

void divert_output() {
    std::fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

DivertedOutput::DivertedOutput() : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
    divert_output();
}

DivertedOutput::~DivertedOutput() {
    std::fflush(stdout);
    dup2(output_, STDOUT_FILENO);
    close(output_);
}

std::filesystem::path find_resource(const std::string& name, const std::string& member,
                                    const std::filesystem::path& chosen) {
    namespace fs = std::filesystem;
    const fs::path own = own_executable().parent_path();
    std::error_code ignored;
    for (const fs::path& folder : {chosen, (own / ECBENCH_DATA_FROM_BIN / name).lexically_normal(),
                                   own.parent_path() / name, fs::path(ECBENCH_SOURCE_DIR) / name}) {
        if (!folder.empty() && fs::exists(folder / member, ignored)) return folder;
    }
    return {};
}

}  // namespace ecbench
