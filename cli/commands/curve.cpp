#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/experiment/curves.hpp"

namespace ecbench {

int curve_command(const Arguments& arguments) {
    std::cout << archived(parameters_of(find_curve({"command line"}, arguments.path)), 2) << "\n";
    return kSuccess;
}

}  // namespace ecbench
