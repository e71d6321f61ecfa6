// Which binary made a result, and on which host.
#include <unistd.h>

#include "algos/base/random.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/measure/machine.hpp"
#include "cli/measure/version.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"

namespace ecbench {

const std::string& executable_hash() {
    static const std::string hash = hex_id(stable_hash(read_bytes("/proc/self/exe")));
    return hash;
}

std::string host_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

BuildFacts this_build() {
    Pairs<std::string> peers;
    for (const Algorithm& algorithm : registry()) {
        if (algorithm.peer && algorithm.peer->library)
            peers.emplace_back(algorithm.name, algorithm.peer->library().version);
    }
    return {kVersion.number, kVersion.commit, executable_hash(), kVersion.compiler, kVersion.flags, peers};
}

}  // namespace ecbench
