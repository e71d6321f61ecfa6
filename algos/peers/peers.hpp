// Other libraries, as algorithms like any other.
#pragma once

#include "algos/algorithm/algorithm.hpp"
#include "algos/base/errors.hpp"

namespace ecbench {

enum class Timing { kConstant, kVariable };

inline constexpr std::array<Choice, 2> kTimingChoices{
    {{"constant", Timing::kConstant}, {"variable", Timing::kVariable}}};
/// For a library that has a routine of each kind.
inline constexpr Option kTiming{.name = "timing",
                                .help = "the library's constant-time routine, or its variable-time one",
                                .choices = kTimingChoices,
                                .fallback = static_cast<int>(Timing::kConstant),
                                .only_for = Operation::kModExp,
                                .constant_time_value = static_cast<int>(Timing::kConstant)};

Algorithm openssl_peer();
Algorithm aws_lc_peer();
Algorithm boringssl_peer();
Algorithm libsecp256k1_peer();
Algorithm libsodium_peer();
Algorithm blst_peer();
Algorithm ntl_peer();
Algorithm gmp_peer();
Algorithm crypto_mb_peer();

/// Whether GMP leaves this processor's MULX unused.
bool gmp_lacks_mulx();

// The half that has a file of its own, which is built only with the library.
#if defined(ECBENCH_HAVE_CRYPTO_MB)
std::unique_ptr<Engine> prepare_crypto_mb_curve(const Setup& setup);
#endif

inline void require_success(const char* routine, unsigned status) {
    if (status != 0) throw Error("crypto_mb's {} gave status {}", routine, status);
}

}  // namespace ecbench
