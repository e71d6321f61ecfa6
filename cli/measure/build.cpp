// Which binary made a result.
#include <NTL/version.h>
#include <gmp.h>

#include <nlohmann/json.hpp>

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/crypto.h>
#endif

#include "algos/peers/peers.hpp"
#include "algos/random.hpp"
#include "cli/experiment/case.hpp"
#include "cli/measure/machine.hpp"
#include "cli/text/input.hpp"
#include "version.hpp"

namespace ecbench {

Json build_json() {
    // The commit does not tell two builds of a changed tree apart; the executable's hash does.
    static const std::string executable = hex_id(stable_hash(read_bytes("/proc/self/exe")));
    Json peers{{"gmp", gmp_version}, {"ntl", NTL_VERSION}};
#if defined(ECBENCH_HAVE_OPENSSL)
    peers["openssl"] = OpenSSL_version(OPENSSL_VERSION);
#endif
    if (!crypto_mb_version().empty()) peers["crypto-mb"] = crypto_mb_version();
    return {{"version", kVersion},   {"commit", kCommit}, {"executable", executable},
            {"compiler", kCompiler}, {"flags", kFlags},   {"peers", peers}};
}

}  // namespace ecbench
