// Which binary made a result.
#include <NTL/version.h>
#include <gmp.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/crypto.h>
#endif

#include "algos/peers/peers.hpp"
#include "algos/random.hpp"
#include "cli/experiment/case.hpp"
#include "cli/measure/machine.hpp"
#include "version.hpp"

namespace ecbench {

Json build_json() {
    // The commit does not tell two builds of a changed tree apart; the executable's hash does.
    std::ostringstream executable;
    executable << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf();
    Json peers{{"gmp", gmp_version}, {"ntl", NTL_VERSION}};
#if defined(ECBENCH_HAVE_OPENSSL)
    peers["openssl"] = OpenSSL_version(OPENSSL_VERSION);
#endif
    if (!crypto_mb_version().empty()) peers["crypto-mb"] = crypto_mb_version();
    return {
        {"version", kVersion},   {"commit", kCommit}, {"executable", hex_id(stable_hash(executable.view()))},
        {"compiler", kCompiler}, {"flags", kFlags},   {"peers", peers}};
}

}  // namespace ecbench
