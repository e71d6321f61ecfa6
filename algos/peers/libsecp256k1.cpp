// libsecp256k1: its ECDH with the hash left out, or in variable time its tweak of a public key. For
// x-only-mul the key comes compressed.
#include <algorithm>

#include "algos/peers/curve_library.hpp"

namespace ecbench {
namespace {

constexpr Option kSecpTiming = [] {
    Option option = kTiming;
    option.only_for = Operation::kScalarMul;
    return option;
}();

struct Secp256k1 {
    static constexpr std::string_view kName = "libsecp256k1";

    static constexpr std::string_view kAdvice = "install it (Debian: libsecp256k1-dev), or ";
    static constexpr std::array kFiles{"libsecp256k1.so",   "libsecp256k1.so.6", "libsecp256k1.so.5",
                                       "libsecp256k1.so.2", "libsecp256k1.so.1", "libsecp256k1.so.0"};

    struct Context;
    using Byte = unsigned char;
    using PublicKey = std::array<Byte, 64>;
    using Hash = int(Byte* output, const Byte* x, const Byte* y, void* data);

    explicit Secp256k1(const Symbols& from) : symbols(from) {}

    static Algorithm description() {
        return {
            .name = "",
            .summary = "Bitcoin Core's secp256k1_ecdh, _ec_pubkey_tweak_mul and _ec_pubkey_create",
            .factories = {{{Operation::kScalarMul, Operation::kXOnlyMul, Operation::kFixedBaseMul}, nullptr}},
            .options = {&kSecpTiming},
            .peer = Peer{.is_strongest =
                             [](const Task& task) {
                                 return description().does(task.operation) && task.curve->name == "secp256k1";
                             }},
            .restriction = [](const Task& task) {
                return std::string(is_twin_of(*task.curve, "secp256k1") ? ""
                                                                        : "this library has only secp256k1");
            }};
    }
    PeerLibrary version() const { return {file_of_symbol(reinterpret_cast<const void*>(ecdh))}; }
    std::unique_ptr<Engine> multiplier(const Setup& setup) const;

    Symbols symbols;
    Context* (*create)(unsigned) = symbols.required("secp256k1_context_create");
    void (*destroy)(Context*) = symbols.required("secp256k1_context_destroy");
    int (*parse)(const Context*, PublicKey*, const Byte*,
                 std::size_t) = symbols.required("secp256k1_ec_pubkey_parse");
    int (*serialize)(const Context*, Byte*, std::size_t*, const PublicKey*,
                     unsigned) = symbols.required("secp256k1_ec_pubkey_serialize");
    int (*tweak_mul)(const Context*, PublicKey*,
                     const Byte*) = symbols.required("secp256k1_ec_pubkey_tweak_mul");
    int (*make_key)(const Context*, PublicKey*, const Byte*) = symbols.required("secp256k1_ec_pubkey_create");
    int (*ecdh)(const Context*, Byte*, const PublicKey*, const Byte*, Hash*,
                void*) = symbols.required("secp256k1_ecdh");
};

class Secp256k1Multiplier final : public Multiplier {
    using Byte = Secp256k1::Byte;

public:
    Secp256k1Multiplier(const Secp256k1& library, Timing timing, Operation operation)
        : library_(library),
          timing_(timing),
          x_only_(operation == Operation::kXOnlyMul),
          fixed_base_(operation == Operation::kFixedBaseMul),
          context_(library.create(kForEverything), library.destroy) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i)
            results[i] = fixed_base_ ? public_key(problems[i].k) : multiply(problems[i]);
    }

private:
    static constexpr unsigned kForEverything = 0x301;
    static constexpr unsigned kUncompressed = 2;
    static constexpr std::size_t kBytes = 32;

    static void put(Byte* big_endian, const Natural& n) {
        std::reverse_copy(reinterpret_cast<const Byte*>(&n), reinterpret_cast<const Byte*>(&n) + kBytes,
                          big_endian);
    }
    static Natural get(const Byte* big_endian) {
        Natural n;
        std::reverse_copy(big_endian, big_endian + kBytes, reinterpret_cast<Byte*>(&n));
        return n;
    }
    static int keep_point(Byte* output, const Byte* x, const Byte* y, void* /*data*/) {
        std::copy_n(y, kBytes, std::copy_n(x, kBytes, output));
        return 1;
    }

    AffinePoint public_key(const Natural& secret) const {
        std::array<Byte, 1 + 2 * kBytes> bytes{};
        std::size_t size = bytes.size();
        put(bytes.data(), secret);
        Secp256k1::PublicKey key;
        if (library_.make_key(context_.get(), &key, bytes.data()) != 1) return kInfinity;
        library_.serialize(context_.get(), bytes.data(), &size, &key, kUncompressed);
        return {get(&bytes[1]), get(&bytes[1 + kBytes])};
    }

    AffinePoint multiply(const ScalarProblem& problem) const {
        std::array<Byte, kBytes> k{};
        std::array<Byte, 1 + 2 * kBytes> point{static_cast<Byte>(x_only_ ? 2 : 4)};
        std::size_t size = point.size() - (x_only_ ? kBytes : 0);
        put(k.data(), problem.k);
        put(&point[1], problem.point.x);
        put(&point[1 + kBytes], problem.point.y);
        Secp256k1::PublicKey key;
        if (library_.parse(context_.get(), &key, point.data(), size) != 1)
            throw Error("libsecp256k1 refused a point");
        // Of the scalars below the order, both routines refuse only 0.
        const bool done =
            timing_ == Timing::kConstant
                ? library_.ecdh(context_.get(), &point[1], &key, k.data(), keep_point, nullptr) == 1
                : library_.tweak_mul(context_.get(), &key, k.data()) == 1 &&
                      library_.serialize(context_.get(), point.data(), &size, &key, kUncompressed) == 1;
        return done ? AffinePoint{get(&point[1]), x_only_ ? Natural{} : get(&point[1 + kBytes])} : kInfinity;
    }

    const Secp256k1& library_;
    Timing timing_;
    bool x_only_;
    bool fixed_base_;
    std::unique_ptr<Secp256k1::Context, void (*)(Secp256k1::Context*)> context_;
};

std::unique_ptr<Engine> Secp256k1::multiplier(const Setup& setup) const {
    const Operation operation = setup.task.operation;
    const Timing timing =
        operation == Operation::kScalarMul ? setup.settings.get<Timing>(kSecpTiming) : Timing::kConstant;
    return std::make_unique<Secp256k1Multiplier>(*this, timing, operation);
}

}  // namespace

Algorithm libsecp256k1_peer() {
    return curve_library_peer<Secp256k1>();
}

}  // namespace ecbench
