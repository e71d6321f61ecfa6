// Which binary made a result.
#include "algos/base/random.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/measure/machine.hpp"
#include "cli/measure/version.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"

namespace ecbench {

BuildFacts this_build() {
    static const std::string executable = hex_id(stable_hash(read_bytes("/proc/self/exe")));
    Pairs<std::string> peers;
    for (const Algorithm& algorithm : registry()) {
        if (algorithm.peer && algorithm.peer->library)
            peers.emplace_back(algorithm.name, algorithm.peer->library().version);
    }
    return {kVersion.number, kVersion.commit, executable, kVersion.compiler, kVersion.flags, peers};
}

}  // namespace ecbench
