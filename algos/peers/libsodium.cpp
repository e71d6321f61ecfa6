// libsodium's X25519, and its multiplications on Ed25519.
#include "algos/peers/curve_library.hpp"
#include "algos/peers/rfc7748.hpp"
#include "algos/peers/rfc8032.hpp"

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
        return {
            .name = "",
            .summary = "libsodium's crypto_scalarmult_curve25519, _ed25519_noclamp and _ed25519_base_noclamp",
            .factories = {{{Operation::kScalarMul, Operation::kXOnlyMul, Operation::kFixedBaseMul}, nullptr}},
            .constant_time = true,
            .peer = Peer{},
            .restriction = [](const Task& task) {
                const bool has_it = task.operation == Operation::kXOnlyMul
                                        ? is_curve_of_x25519(*task.curve)
                                        : is_twin_of(*task.curve, "Ed25519");
                return std::string(has_it ? ""
                                          : "this library has only x-only-mul on Curve25519, and its other "
                                            "operations on Ed25519");
            }};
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
    if (setup.task.operation == Operation::kXOnlyMul)
        return std::make_unique<X25519Function>(setup.curve(), x25519);
    return std::make_unique<SodiumEdwards>(*this, setup.task);
}

}  // namespace

Algorithm libsodium_peer() {
    return curve_library_peer<Sodium>();
}

}  // namespace ecbench
