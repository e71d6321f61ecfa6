// Runs the Python package in plots/.

#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "algos/base/lists.hpp"
#include "algos/modules/scratch_folder.hpp"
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

/// It ends with its parent, also at Ctrl-C, and then prints no traceback. The package's folder replaces the
/// working directory on the module path.
constexpr std::string_view kStart = R"(import sys
sys.path = [sys.argv.pop(1)] + [p for p in sys.path if p]
import ctypes, importlib, os, signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
PR_SET_PDEATHSIG = 1
ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL))
parent, module, request, *arguments = sys.argv[1:]
if os.getppid() == int(parent):
    sys.stdin = open(request, encoding="utf-8")
    sys.exit(importlib.import_module("ecbench_plots." + module).main(arguments))
)";

}  // namespace

Python::Python() : interpreter_(find_python()), package_(find_package()) {}

int Python::run(const std::string& module, const std::vector<std::string>& arguments,
                std::string_view input) const {
    const ScratchFolder folder;
    std::vector<std::string> command{interpreter_, "-B",
                                     "-c",         std::string(kStart),
                                     package_,     fmt::to_string(getpid()),
                                     module,       folder.add("input", input)};
    append(command, arguments);
    const int status = run_program(command, Errors::kShown);
    if (const int signal = status - 128; signal > 0)
        complain(
            fmt::format("the Python that draws the figures was killed by signal {} ({}), so they are "
                        "missing; run `ecbench plot` again",
                        signal, strsignal(signal)));
    return status == kNotStarted || status > 128 ? kWrongOrFailed : status;
}

}  // namespace ecbench
