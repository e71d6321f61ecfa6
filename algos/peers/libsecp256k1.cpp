// libsecp256k1: its ECDH with the hash left out, or in variable time its tweak of a public key. For
// x-only-mul the key comes compressed. Its double multiplication is reached by recovering a signature's key.
#include <algorithm>

#include "algos/base/integer.hpp"
#include "algos/peers/curve_library.hpp"
#include "algos/peers/entry_point.hpp"
#include "algos/schemes/nonces.hpp"

namespace ecbench {
namespace {

struct Secp256k1 {
    static constexpr std::string_view kName = "libsecp256k1";

    static constexpr std::string_view kAdvice = "install it (Debian: libsecp256k1-dev), or ";
    static constexpr std::array kFiles{"libsecp256k1.so.7", "libsecp256k1.so.6", "libsecp256k1.so.5",
                                       "libsecp256k1.so",   "libsecp256k1.so.2", "libsecp256k1.so.1",
                                       "libsecp256k1.so.0"};

    struct Context;
    using Byte = unsigned char;
    using PublicKey = std::array<Byte, 64>;
    using Hash = int(Byte* output, const Byte* x, const Byte* y, void* data);

    explicit Secp256k1(const Symbols& from) : symbols(from) {}

    static Algorithm description() {
        return {.name = "",
                .summary = "Bitcoin Core's multiplications, key exchange and signatures on secp256k1",
                .factories = {{{Operation::kScalarMul, Operation::kXOnlyMul, Operation::kFixedBaseMul,
                                Operation::kDoubleBaseMul, Operation::kEcdh, Operation::kEcdsaSign,
                                Operation::kEcdsaVerify, Operation::kSchnorrVerify},
                               nullptr}},
                .options = {&kScalarMulTiming},
                .constant_time = true,
                .variable_time = {Operation::kDoubleBaseMul},
                .peer = Peer{.is_strongest =
                                 [](const Task& task) {
                                     return description().does(task.operation) &&
                                            is_twin_of(*task.curve, "secp256k1");
                                 }},
                .restriction = [](const Task& task) {
                    return std::string(
                        is_twin_of(*task.curve, "secp256k1") ? "" : "this library has only secp256k1");
                }};
    }
    /// Version 0.5 has this function, and faster multiplications than those before it.
    bool is_old() const { return symbols.optional("secp256k1_ec_pubkey_sort").address == nullptr; }
    PeerLibrary version() const {
        const std::string file = library_holding(reinterpret_cast<const void*>(ecdh));
        return {soname_of(file), is_old() ? "older than 0.5" : "", file};
    }
    Handicaps handicaps(const Task& task) const {
        Handicaps all = generic_if(is_old());
        if (task.operation == Operation::kDoubleBaseMul) all.emplace_back("decompression");
        return all;
    }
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

/// A context of the library, and the conversions to and from its big-endian bytes.
class Secp256k1Context {
protected:
    using Byte = Secp256k1::Byte;
    static constexpr unsigned kUncompressed = 2;
    static constexpr std::size_t kBytes = 32;

    explicit Secp256k1Context(const Secp256k1& library)
        : library_(library), context_(library.create(kForEverything), library.destroy) {}

    static void put(Byte* big_endian, const Natural& n) {
        std::reverse_copy(reinterpret_cast<const Byte*>(&n), reinterpret_cast<const Byte*>(&n) + kBytes,
                          big_endian);
    }
    static Natural get(const Byte* big_endian) {
        Natural n;
        std::reverse_copy(big_endian, big_endian + kBytes, reinterpret_cast<Byte*>(&n));
        return n;
    }

    AffinePoint point_of(const Secp256k1::PublicKey& key) const {
        std::array<Byte, 1 + 2 * kBytes> bytes{};
        std::size_t size = bytes.size();
        library_.serialize(context_.get(), bytes.data(), &size, &key, kUncompressed);
        return {get(&bytes[1]), get(&bytes[1 + kBytes])};
    }

    AffinePoint public_key(const Natural& secret) const {
        std::array<Byte, kBytes> bytes{};
        put(bytes.data(), secret);
        Secp256k1::PublicKey key;
        return library_.make_key(context_.get(), &key, bytes.data()) == 1 ? point_of(key) : kInfinity;
    }

    const Secp256k1& library_;
    std::unique_ptr<Secp256k1::Context, void (*)(Secp256k1::Context*)> context_;

private:
    static constexpr unsigned kForEverything = 0x301;
};

/// Recovery gives (s·R - e·G)/r, where r is the x of R modulo the order. With R = P, s = k·r and e = -g·r,
/// that is g·G + k·P. The signature is made outside the timed call.
class Secp256k1Recovery final : public BatchEngine<DoubleBaseBatch>, Secp256k1Context {
public:
    Secp256k1Recovery(const Secp256k1& library, const Curve& curve)
        : Secp256k1Context(library), order_(to_integer(curve.order)) {
        if (recover_ == nullptr)
            throw Unavailable("this libsecp256k1 was built without its module for recovery");
    }

    void set_up(DoubleBaseBatch batch) override {
        messages_.clear();
        for (const auto& [g, term] : batch.problems) {
            const mpz_class x = to_integer(term.point.x);
            const mpz_class r = x % order_;
            std::array<Byte, 2 * kBytes> compact{};
            put(compact.data(), to_natural(r));
            put(&compact[kBytes], to_natural(to_integer(term.k) * r % order_));
            Signed& message = messages_.emplace_back();
            put(message.digest.data(), to_natural((order_ - to_integer(g)) * r % order_));
            parse_signature_(context_.get(), message.signature.data(), compact.data(),
                             static_cast<int>(term.point.y.bit(0)) + (x == r ? 0 : 2));
        }
    }

    void compute(DoubleBaseBatch batch) override {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Secp256k1::PublicKey key;
            // It refuses s = 0, and a result that is neutral.
            if (recover_(context_.get(), &key, messages_[i].signature.data(), messages_[i].digest.data()) ==
                1)
                batch.results[i] = point_of(key);
            else
                batch.results[i] =
                    batch.problems[i].term.k == Natural{} ? public_key(batch.problems[i].g) : kInfinity;
        }
    }

    std::size_t grain() const override { return 0; }

private:
    struct Signed {
        std::array<Byte, 2 * kBytes + 1> signature;
        std::array<Byte, kBytes> digest;
    };

    mpz_class order_;
    int (*parse_signature_)(const Secp256k1::Context*, Byte*, const Byte*, int) =
        library_.symbols.optional("secp256k1_ecdsa_recoverable_signature_parse_compact");
    int (*recover_)(const Secp256k1::Context*, Secp256k1::PublicKey*, const Byte*,
                    const Byte*) = library_.symbols.optional("secp256k1_ecdsa_recover");
    std::vector<Signed> messages_;
};

class Secp256k1Multiplier final : public Multiplier, Secp256k1Context {
public:
    Secp256k1Multiplier(const Secp256k1& library, Timing timing, Operation operation)
        : Secp256k1Context(library),
          timing_(timing),
          x_only_(operation == Operation::kXOnlyMul),
          fixed_base_(operation == Operation::kFixedBaseMul) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i)
            results[i] = fixed_base_ ? public_key(problems[i].k) : multiply(problems[i]);
    }

private:
    static int keep_point(Byte* output, const Byte* x, const Byte* y, void* /*data*/) {
        std::copy_n(y, kBytes, std::copy_n(x, kBytes, output));
        return 1;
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

    Timing timing_;
    bool x_only_;
    bool fixed_base_;
};

/// The operations of the standards. It signs with RFC 6979's nonce, and takes only the lower of s and -s.
class Secp256k1Calls : Secp256k1Context {
public:
    Secp256k1Calls(const Secp256k1& library, const Task& task)
        : Secp256k1Context(library), operation_(task.operation), scalars_(task.curve->order) {
        if (operation_ == Operation::kSchnorrVerify && verify_schnorr_ == nullptr)
            throw Unavailable("this libsecp256k1 was built without its module for Schnorr's signatures");
    }

    bool call(const Request& request, Bytes& out) const {
        const Secp256k1::Context* context = context_.get();
        Secp256k1::PublicKey key;
        std::array<Byte, 2 * kBytes> signature{};
        std::array<Byte, kBytes> secret{};
        put(secret.data(), request.secret);
        const auto parse_key = [&] {
            return library_.parse(context, &key, request.public_key.data(), request.public_key.size()) == 1;
        };
        switch (operation_) {
            case Operation::kEcdh:
                return parse_key() &&
                       library_.ecdh(context, out.data(), &key, secret.data(), keep_x, nullptr) == 1;
            case Operation::kEcdsaSign:
                return sign_(context, signature.data(), digest_of(request).data(), secret.data(), nullptr,
                             nullptr) == 1 &&
                       write_signature_(context, out.data(), signature.data()) == 1;
            case Operation::kEcdsaVerify:
                if (!parse_key() || read_signature_(context, signature.data(), request.signature.data()) != 1)
                    return false;
                normalize_(context, signature.data(), signature.data());
                return verify_(context, signature.data(), digest_of(request).data(), &key) == 1;
            default:
                return read_x_(context, key.data(), request.public_key.data()) == 1 &&
                       verify_schnorr_(context, request.signature.data(), request.message.data(),
                                       request.message.size(), &key) == 1;
        }
    }

private:
    static int keep_x(Byte* output, const Byte* x, const Byte* /*y*/, void* /*data*/) {
        std::copy_n(x, kBytes, output);
        return 1;
    }

    std::array<Byte, kBytes> digest_of(const Request& request) const {
        std::array<Byte, kBytes> digest{};
        put(digest.data(), scalar_of_digest(scalars_, request.message));
        return digest;
    }

    using Context = const Secp256k1::Context;
    using Conversion = int(Context*, Byte*, const Byte*);

    Operation operation_;
    Modulo scalars_;
    int (*sign_)(Context*, Byte*, const Byte*, const Byte*, void*,
                 void*) = library_.symbols.required("secp256k1_ecdsa_sign");
    int (*verify_)(Context*, const Byte*, const Byte*,
                   const void*) = library_.symbols.required("secp256k1_ecdsa_verify");
    Conversion* read_signature_ = library_.symbols.required("secp256k1_ecdsa_signature_parse_compact");
    Conversion* write_signature_ = library_.symbols.required("secp256k1_ecdsa_signature_serialize_compact");
    Conversion* normalize_ = library_.symbols.required("secp256k1_ecdsa_signature_normalize");
    Conversion* read_x_ = library_.symbols.optional("secp256k1_xonly_pubkey_parse");
    int (*verify_schnorr_)(Context*, const Byte*, const Byte*, std::size_t,
                           const void*) = library_.symbols.optional("secp256k1_schnorrsig_verify");
};

std::unique_ptr<Engine> Secp256k1::multiplier(const Setup& setup) const {
    const Operation operation = setup.task.operation;
    if (is_scheme(operation))
        return plain_entry_point(
            std::bind_front(&Secp256k1Calls::call, std::make_shared<Secp256k1Calls>(*this, setup.task)));
    if (operation == Operation::kDoubleBaseMul)
        return std::make_unique<Secp256k1Recovery>(*this, setup.curve());
    const Timing timing =
        operation == Operation::kScalarMul ? setup.settings.get<Timing>(kScalarMulTiming) : Timing::kConstant;
    return std::make_unique<Secp256k1Multiplier>(*this, timing, operation);
}

}  // namespace

Algorithm libsecp256k1_peer() {
    return curve_library_peer<Secp256k1>();
}

}  // namespace ecbench
