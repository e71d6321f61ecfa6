#include "cli/commands/commands.hpp"
#include "cli/system/program.hpp"

int main(int argc, char** argv) {
    const int status = ecbench::run_command_line(argc, argv);
    ecbench::divert_output();  // A plugin may print as it is unloaded.
    return status;
}
