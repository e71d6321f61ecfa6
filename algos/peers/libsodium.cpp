// libsodium's X25519, and its multiplications on Ed25519.
#include "algos/peers/curve_library.hpp"
#include "algos/peers/entry_point.hpp"
#include "algos/peers/rfc7748.hpp"
#include "algos/peers/rfc8032.hpp"
#include "algos/schemes/schemes.hpp"

namespace ecbench {
namespace {

struct Sodium {
    static constexpr std::string_view kName = "libsodium";
    static constexpr std::string_view kAdvice = "install it (Debian: libsodium-dev), or ";
    static constexpr std::array kFiles{"libsodium.so.26", "libsodium.so", "libsodium.so.23"};

    /// Starting it chooses its fastest code for the processor.
    explicit Sodium(const Symbols& from) : symbols(from) {
        int (*const start)() = symbols.required("sodium_init");
        if (start() < 0) throw Error("libsodium could not be started");
    }

    static Algorithm description() {
        return {.name = "",
                .summary = "libsodium's X25519, and its multiplications and signatures on Ed25519",
                .factories = {{{Operation::kScalarMul, Operation::kXOnlyMul, Operation::kFixedBaseMul,
                                Operation::kEcdh, Operation::kEddsaSign, Operation::kEddsaVerify},
                               nullptr}},
                .constant_time = true,
                .peer = Peer{},
                .restriction = why_not_25519};
    }
    PeerLibrary version() const {
        return {fmt::format("libsodium {}", version_string()), "",
                library_holding(reinterpret_cast<const void*>(x25519))};
    }
    static Handicaps handicaps(const Task& task) {
        return task.operation == Operation::kScalarMul ? Handicaps{"subgroup-check"} : Handicaps();
    }
    std::unique_ptr<Engine> multiplier(const Setup& setup) const;

    Symbols symbols;
    const char* (*version_string)() = symbols.required("sodium_version_string");
    X25519Function::Function* x25519 = symbols.required("crypto_scalarmult_curve25519");
    X25519Function::Function* ed25519 = symbols.required("crypto_scalarmult_ed25519_noclamp");
    int (*ed25519_base)(void*, const void*) = symbols.required("crypto_scalarmult_ed25519_base_noclamp");
};

class SodiumEdwards final : public Rfc8032Engine<ScalarProblem> {
public:
    SodiumEdwards(const Sodium& library, const Task& task)
        : Rfc8032Engine(*task.curve),
          library_(library),
          fixed_base_(task.operation == Operation::kFixedBaseMul) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            const Natural point = encoded(problems[i].point);
            results[i] = {};
            // Of the problems that it is given, it refuses only those with k = 0.
            const int status = fixed_base_ ? library_.ed25519_base(&results[i].y, &problems[i].k)
                                           : library_.ed25519(&results[i].y, &problems[i].k, &point);
            if (status != 0) results[i] = kInfinity;
        }
    }

private:
    const Sodium& library_;
    bool fixed_base_;
};

std::unique_ptr<Engine> Sodium::multiplier(const Setup& setup) const {
    int (*const sign)(void*, void*, const void*, unsigned long long, const void*) =
        symbols.required("crypto_sign_ed25519_detached");
    int (*const verify)(const void*, const void*, unsigned long long, const void*) =
        symbols.required("crypto_sign_ed25519_verify_detached");
    switch (setup.task.operation) {
        case Operation::kXOnlyMul:
            return std::make_unique<X25519Function>(setup.curve(), x25519);
        case Operation::kEcdh:
            return ecdh_engine(setup.curve(), {std::make_unique<X25519Function>(setup.curve(), x25519),
                                               Operation::kXOnlyMul});
        case Operation::kEddsaSign:
            return plain_entry_point([sign](const Request& request, Bytes& signature) {
                return sign(signature.data(), nullptr, request.message.data(), request.message.size(),
                            seed_and_key(request).data()) == 0;
            });
        case Operation::kEddsaVerify:
            return plain_entry_point([verify](const Request& request, Bytes& /*none*/) {
                return verify(request.signature.data(), request.message.data(), request.message.size(),
                              request.public_key.data()) == 0;
            });
        default:
            return std::make_unique<SodiumEdwards>(*this, setup.task);
    }
}

}  // namespace

Algorithm libsodium_peer() {
    return curve_library_peer<Sodium>();
}

}  // namespace ecbench
