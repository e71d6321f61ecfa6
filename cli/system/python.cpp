// Runs the Python package in plots/.

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "algos/base/lists.hpp"
#include "cli/system/program.hpp"
#include "cli/text/error.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// The first python3 on the path is often one without the system's packages, so each is tried.
std::string find_python() {
    const std::string chosen = environment("ECBENCH_PYTHON");
    std::vector<std::string> candidates;
    for (const std::string& folder : split(environment("PATH") + ":/usr/bin:/usr/local/bin", ':')) {
        if (folder.starts_with('/')) candidates.push_back(folder + "/python3");
    }
    if (!chosen.empty()) candidates = {chosen};
    for (const std::string& python : candidates) {
        const std::string probe =
            "import sys; sys.path = [p for p in sys.path if p]; import matplotlib; sys.exit(sys.version_info "
            "< (3, 10))";
        if (run_program({python, "-c", probe}, Errors::kDropped) == 0) return python;
    }
    throw Unavailable(
        "plot needs Python 3.10 or later with matplotlib, and {}; install python3-matplotlib "
        "(Debian) or run pip install matplotlib",
        chosen.empty() ? "no python3 on the path has it"
                       : fmt::format("ECBENCH_PYTHON ({}) is not that", chosen));
}

/// The folder that holds the package.
fs::path find_package() {
    fs::path folder = find_resource("plots", "ecbench_plots/main.py", environment("ECBENCH_PLOTS"));
    if (!folder.empty()) return folder;
    throw Unavailable(
        "plot cannot find its Python package; set ECBENCH_PLOTS to the plots folder of the source tree");
}

constexpr int kCannotExecute = 127;

/// posix_spawn() cannot ask for a signal at the parent's death, so this forks.
int wait_status_of(std::vector<std::string>& command, std::string_view input) {
    std::vector<char*> pointers(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) pointers[i] = command[i].data();
    const int file = memfd_create("input", MFD_CLOEXEC);
    const pid_t parent = getpid();
    const pid_t child = pwrite(file, input.data(), input.size(), 0) == std::ssize(input) ? fork() : -1;
    if (child == 0) {
        // Ctrl-C ends the parent, and with it this child, which then prints no traceback.
        signal(SIGINT, SIG_IGN);
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent && dup2(file, STDIN_FILENO) >= 0)
            execvp(pointers[0], pointers.data());
        _exit(kCannotExecute);
    }
    int status = 0;
    const bool ended = child > 0 && waitpid(child, &status, 0) == child;
    const int cause = errno;
    close(file);
    if (!ended) throw std::system_error(cause, std::generic_category(), "cannot run " + command[0]);
    return status;
}

}  // namespace

Python::Python() : interpreter_(find_python()), package_(find_package()) {}

int Python::run(const std::string& module, const std::vector<std::string>& arguments,
                std::string_view input) const {
    // The package's folder replaces the working directory on the module path.
    const std::string start =
        "import sys; sys.path = [sys.argv.pop(1)] + [p for p in sys.path if p]; from ecbench_plots." +
        module + " import main; sys.exit(main(sys.argv[1:]))";
    std::vector<std::string> command{interpreter_, "-B", "-c", start, package_};
    append(command, arguments);
    const int status = wait_status_of(command, input);
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status) == kCannotExecute ? kWrongOrFailed : WEXITSTATUS(status);
    if (WTERMSIG(status) != SIGPIPE)
        complain(
            fmt::format("the Python that draws the figures was killed by signal {} ({}), so some are "
                        "missing; run `ecbench plot` again",
                        WTERMSIG(status), strsignal(WTERMSIG(status))));
    return kWrongOrFailed;
}

}  // namespace ecbench
