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

inline constexpr Option kScalarMulTiming = [] {
    Option option = kTiming;
    option.only_for = Operation::kScalarMul;
    return option;
}();

/// For a library that a better build or a later version would make faster.
inline Handicaps generic_if(bool is_generic) {
    return is_generic ? Handicaps{"generic-peer"} : Handicaps();
}

/// Whether the curve has the parameters of the built-in one of that name.
inline bool is_twin_of(const Curve& curve, std::string_view name) {
    const Curve* twin = built_in_twin(curve);
    return twin != nullptr && twin->name == name;
}

Algorithm openssl_peer();
Algorithm aws_lc_peer();
Algorithm boringssl_peer();
Algorithm libsecp256k1_peer();
Algorithm libsodium_peer();
Algorithm lib25519_peer();
Algorithm blst_peer();
Algorithm constantine_peer();
Algorithm mcl_peer();
Algorithm ntl_peer();
Algorithm gmp_peer();
Algorithm crypto_mb_peer();

/// Whether GMP leaves this processor's MULX unused.
bool gmp_lacks_mulx();

// The parts that have files of their own, which are built only with the library.
#if defined(ECBENCH_HAVE_CRYPTO_MB)
std::unique_ptr<Engine> prepare_crypto_mb_curve(const Setup& setup);
std::unique_ptr<Engine> prepare_crypto_mb_scheme(const Setup& setup);
/// The MBX_ALGO of its routines for the curve.
int crypto_mb_family(const Curve& curve);
#endif

inline void require_success(const char* routine, unsigned status) {
    if (status != 0) throw Error("crypto_mb's {} gave status {}", routine, status);
}

}  // namespace ecbench
