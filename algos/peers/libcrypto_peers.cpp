// The peers openssl, aws-lc and boringssl.
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <deque>

#include "algos/base/lists.hpp"
#include "algos/modular/options.hpp"
#include "algos/peers/libcrypto.hpp"
#include "algos/peers/peers.hpp"
#include "algos/peers/rfc7748.hpp"

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/crypto.h>
#endif

namespace ecbench {
namespace {

using Fork = Libcrypto::Fork;

constexpr std::array kOpenSslRoutines{kExponentiationChoices.front(), kExponentiationChoices.back()};
constexpr Option kOpenSslRoutine{.name = "exponentiation",
                                 .help = "BN_mod_exp_mont, or its constant-time twin",
                                 .choices = kOpenSslRoutines,
                                 .only_for = Operation::kModExp,
                                 .constant_time_value = static_cast<int>(Exponentiation::kConstantTime)};
constexpr Option kOpenSslTiming{.name = kTiming.name,
                                .help = "another way to choose the exponentiation",
                                .choices = kTiming.choices,
                                .only_for = Operation::kModExp};

/// Of OpenSSL 3.0's routines, the constant-time one is the faster only at the size that has its own code.
void resolve_openssl(const Task& task, Settings& settings) {
    const bool timed = task.operation == Operation::kModExp && settings.has(kOpenSslTiming);
    const bool constant =
        timed ? settings.get<Timing>(kOpenSslTiming) == Timing::kConstant : task.bits == 512;
    const Exponentiation routine = constant ? Exponentiation::kConstantTime : Exponentiation::kSlidingWindow;
    settings.choose(kOpenSslRoutine, routine);
    if (!timed) return settings.mark_unused(kOpenSslTiming);
    settings.leave_out_of_id(kOpenSslTiming);
    if (settings.get<Exponentiation>(kOpenSslRoutine) != routine)
        throw Inapplicable("{} contradicts {}", settings.assignment(kOpenSslTiming),
                           settings.assignment(kOpenSslRoutine));
}

std::string why_not_in_openssl(const Task& task) {
    if (task.curve == nullptr || task.curve->model != &kMontgomeryCurve) return "";
    const bool has_it = task.operation == Operation::kXOnlyMul &&
                        (is_curve_of_x25519(*task.curve) || is_curve_of_x448(*task.curve));
    return has_it ? "" : "on Montgomery curves it has only X25519 and X448, which are x-only-mul";
}

std::string why_no_custom_group(const Task& task) {
    if (task.curve == nullptr) return "";
    if (task.curve->model == &kMontgomeryCurve)
        return task.operation == Operation::kXOnlyMul && is_curve_of_x25519(*task.curve)
                   ? ""
                   : "on Montgomery curves it has only X25519, which is x-only-mul";
    if (task.curve->cofactor != Natural{{1}}) return "this library takes only curves of prime order";
    return task.curve->field.bits() > 521 ? "this library takes fields of up to 521 bits" : "";
}

/// Without a library.
Algorithm description_of_fork(Fork fork) {
    Algorithm peer{.name = fork == Fork::kAwsLc ? "aws-lc" : "boringssl",
                   .summary = fork == Fork::kAwsLc ? "AWS-LC's EC_POINT_mul, X25519 and BN_mod_exp_mont"
                                                   : "BoringSSL's EC_POINT_mul, X25519 and BN_mod_exp_mont",
                   .factories = {{{Operation::kScalarMul, Operation::kXOnlyMul, Operation::kFixedBaseMul,
                                   Operation::kDoubleBaseMul},
                                  nullptr},
                                 {{Operation::kModExp, Operation::kModMul}, nullptr}},
                   .options = {&kTiming},
                   .accepts = {{&kWeierstrass, &kMontgomeryCurve},
                               "this library has only Weierstrass curves over prime fields, and X25519"},
                   .constant_time = true,
                   .variable_time = {Operation::kDoubleBaseMul, Operation::kModMul},
                   .peer = Peer{},
                   .restriction = why_no_custom_group};
    if (fork == Fork::kAwsLc) {
        peer.peer->is_strongest = [](const Task& task) {
            if (task.operation == Operation::kXOnlyMul && is_curve_of_x25519(*task.curve)) return true;
            return task.curve != nullptr &&
                   (task.operation == Operation::kScalarMul || task.operation == Operation::kFixedBaseMul) &&
                   contains(std::array{"P-224", "P-256", "P-384", "P-521"}, task.curve->name);
        };
    }
    if (fork != Fork::kOpenSsl) return peer;
    peer.factories[0].operations.push_back(Operation::kMultiScalarMul);
    return {.name = "openssl",
            .summary = "OpenSSL's EC_POINT_mul, X25519, X448 and BN_mod_exp_mont",
            .factories = peer.factories,
            .options = {&kOpenSslRoutine, &kOpenSslTiming, &kTerms},
            .accepts = {{&kWeierstrass, &kBinaryWeierstrass, &kMontgomeryCurve},
                        "OpenSSL multiplies on no Jacobi quartics or Edwards curves"},
            .constant_time = true,
            .variable_time = {Operation::kDoubleBaseMul, Operation::kMultiScalarMul, Operation::kModExp,
                              Operation::kModMul},
            .peer = Peer{},
            .restriction = why_not_in_openssl,
            .resolve = resolve_openssl};
}

std::string build_of(const Libcrypto& library) {
    std::vector<std::string_view> tuned;
    for (const Curve& curve : built_in_curves()) {
        try {
            if (curve.name.starts_with("P-") && !libcrypto_is_generic_on(library, curve))
                tuned.push_back(curve.name);
        } catch (const Unavailable&) {
            continue;  // It lacks the curve altogether.
        }
    }
    std::string build = library.has_assembly() ? "with assembly" : "without assembly";
    if (!tuned.empty()) build += fmt::format("; tuned for {}", joined(tuned, ", "));
    for (const char* mask : {"OPENSSL_ia32cap", "OPENSSL_armcap"}) {
        if (const char* value = std::getenv(mask)) build += fmt::format("; {}={}", mask, value);
    }
    return build;
}

Algorithm peer_on(Fork fork, void* handle) {
    Algorithm peer = description_of_fork(fork);
    peer.peer->on_library = [fork](void* other) { return peer_on(fork, other); };
    if (handle == nullptr) {
        peer.missing = [fork, name = peer.name] {
            return fmt::format("{} was not found; name its libcrypto with --peer {}=LIBRARY",
                               Libcrypto::name_of(fork), name);
        };
        return peer;
    }
    static std::deque<Libcrypto> libraries;
    const Libcrypto* library = &libraries.emplace_back(handle, fork);
    peer.factories[0].prepare = [library](const Setup& setup) {
        return setup.curve().model == &kMontgomeryCurve ? libcrypto_rfc7748(*library, setup.curve())
                                                        : libcrypto_multiplier(*library, setup.task);
    };
    peer.factories[1].prepare = [library](const Setup& setup) {
        return libcrypto_modular_engine(*library, setup.task.operation,
                                        setup.settings.chosen_constant_time().value_or(false));
    };
    peer.peer->library = [library] { return PeerLibrary{library->version(), build_of(*library)}; };
    peer.peer->runs_generic_code = [library](const Task& task) {
        return !library->has_assembly() ||
               (task.curve != nullptr && libcrypto_is_generic_on(*library, *task.curve));
    };
    return peer;
}

}  // namespace

Algorithm openssl_peer() {
#if defined(ECBENCH_HAVE_OPENSSL)
    // The one that this binary is linked with.
    Dl_info linked{};
    if (dladdr(OpenSSL_version(OPENSSL_VERSION), &linked) != 0)
        return peer_on(Fork::kOpenSsl, dlopen(linked.dli_fname, RTLD_NOW | RTLD_NOLOAD));
#endif
    return peer_on(Fork::kOpenSsl, nullptr);
}

Algorithm aws_lc_peer() {
    return peer_on(Fork::kAwsLc, nullptr);
}

Algorithm boringssl_peer() {
    return peer_on(Fork::kBoringSsl, nullptr);
}

}  // namespace ecbench
