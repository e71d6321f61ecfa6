// X25519 and X448. The forks have a function for the first. OpenSSL has only keys, whose making multiplies
// the generator, so that is left out of the timed call, as in `openssl speed`.
#include "algos/peers/libcrypto.hpp"
#include "algos/peers/rfc7748.hpp"

namespace ecbench {
namespace {

class KeyDerivation final : public Rfc7748Multiplier {
public:
    KeyDerivation(const Libcrypto& library, const Curve& curve)
        : Rfc7748Multiplier(curve),
          library_(library),
          type_(is_curve_of_x448(curve) ? kX448 : kX25519),
          bytes_((curve.field.bits() + 7) / 8) {}

    void set_up(ScalarBatch batch) override {
        contexts_.clear();
        for (const ScalarProblem& problem : batch.problems) {
            const auto own = library_.own(private_key_(type_, nullptr, &problem.k, bytes_), free_key_);
            const auto other = library_.own(public_key_(type_, nullptr, &problem.point.x, bytes_), free_key_);
            Context* context =
                contexts_.emplace_back(library_.own(new_context_(own.get(), nullptr), free_context_)).get();
            library_.require(start_(context) == 1 && set_peer_(context, other.get()) == 1);
        }
    }

    std::size_t grain() const override { return 0; }

private:
    struct Key;
    struct Context;
    static constexpr int kX25519 = 1034;
    static constexpr int kX448 = 1035;

    /// It fails for a result of 0.
    void multiply(ScalarBatch batch) override {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            std::size_t size = bytes_;
            if (derive_(contexts_[i].get(), &batch.results[i].x, &size) != 1) clear_error_();
        }
    }

    const Libcrypto& library_;
    int type_;
    std::size_t bytes_;
    using NewKey = Key*(int, void*, const void*, std::size_t);
    NewKey* private_key_ = library_.required("EVP_PKEY_new_raw_private_key");
    NewKey* public_key_ = library_.required("EVP_PKEY_new_raw_public_key");
    void (*free_key_)(Key*) = library_.required("EVP_PKEY_free");
    Context* (*new_context_)(Key*, void*) = library_.required("EVP_PKEY_CTX_new");
    void (*free_context_)(Context*) = library_.required("EVP_PKEY_CTX_free");
    int (*start_)(Context*) = library_.required("EVP_PKEY_derive_init");
    int (*set_peer_)(Context*, Key*) = library_.required("EVP_PKEY_derive_set_peer");
    int (*derive_)(Context*, void*, std::size_t*) = library_.required("EVP_PKEY_derive");
    void (*clear_error_)() = library_.required("ERR_clear_error");
    std::vector<Libcrypto::Owned<Context>> contexts_;
};

}  // namespace

std::unique_ptr<Engine> libcrypto_rfc7748(const Libcrypto& library, const Curve& curve) {
    if (library.fork == Libcrypto::Fork::kOpenSsl) return std::make_unique<KeyDerivation>(library, curve);
    return std::make_unique<X25519Function>(curve, library.required("X25519"));
}

}  // namespace ecbench
