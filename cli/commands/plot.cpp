#include "cli/commands/commands.hpp"
#include "cli/python.hpp"

namespace ecbench {

int plot_command(const std::string& folder, const std::string& output, const std::string& formats) {
    return Python().run("main", {"--formats=" + formats, "--output=" + output, "--", folder});
}

}  // namespace ecbench
