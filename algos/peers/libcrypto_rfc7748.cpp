// X25519 and X448. The forks have a function for the first. OpenSSL has only keys, whose making multiplies
// the generator, so that is left out of the timed call, as in `openssl speed`.
#include "algos/base/lists.hpp"
#include "algos/peers/libcrypto.hpp"
#include "algos/peers/rfc7748.hpp"
#include "algos/schemes/standards.hpp"

namespace ecbench {
namespace {

class Derivations final : public Rfc7748Multiplier {
public:
    Derivations(const Libcrypto& library, const Curve& curve)
        : Rfc7748Multiplier(curve), library_(library), curve_(curve) {}

    void set_up(ScalarBatch batch) override {
        calls_ = mapped(batch.problems, [this](const ScalarProblem& problem) {
            return libcrypto_derivation(library_, curve_, problem.k, &problem.point.x);
        });
    }

    std::size_t grain() const override { return 0; }

private:
    void multiply(ScalarBatch batch) override {
        for (std::size_t i = 0; i < batch.size(); ++i) calls_[i](&batch.results[i].x);
    }

    const Libcrypto& library_;
    const Curve& curve_;
    std::vector<std::function<void(void*)>> calls_;
};

}  // namespace

std::shared_ptr<void> libcrypto_raw_key(const Libcrypto& library, const Curve& curve, const void* bytes,
                                        bool is_private) {
    constexpr int kX25519 = 1034;
    constexpr int kEd25519 = 1087;
    // The number of each 448-bit curve is the next.
    const int type = (curve.model == &kEdwards ? kEd25519 : kX25519) + (curve.field.bits() == 448 ? 1 : 0);
    void* (*const make)(int, void*, const void*, std::size_t) =
        library.required(is_private ? "EVP_PKEY_new_raw_private_key" : "EVP_PKEY_new_raw_public_key");
    return library.shared(make(type, nullptr, bytes, half_signature_bytes(curve)), "EVP_PKEY_free");
}

std::function<void(void*)> libcrypto_derivation(const Libcrypto& library, const Curve& curve,
                                                const Natural& secret, const void* point) {
    if (library.fork != Libcrypto::Fork::kOpenSsl) {
        X25519Function::Function* const x25519 = library.required("X25519");
        return [=, &secret](void* shared) { x25519(shared, &secret, point); };
    }
    void* (*const new_context)(void*, void*) = library.required("EVP_PKEY_CTX_new");
    int (*const start)(void*) = library.required("EVP_PKEY_derive_init");
    int (*const set_peer)(void*, void*) = library.required("EVP_PKEY_derive_set_peer");
    int (*const derive)(void*, void*, std::size_t*) = library.required("EVP_PKEY_derive");
    const auto context = library.shared(
        new_context(libcrypto_raw_key(library, curve, &secret, true).get(), nullptr), "EVP_PKEY_CTX_free");
    library.require(start(context.get()) == 1 &&
                    set_peer(context.get(), libcrypto_raw_key(library, curve, point, false).get()) == 1);
    return [=, &library, &curve](void* shared) {
        std::size_t size = field_bytes(curve);
        // It fails for a result of 0.
        if (!library.succeeded(derive(context.get(), shared, &size) == 1))
            std::memset(shared, 0, field_bytes(curve));
    };
}

std::unique_ptr<Engine> libcrypto_rfc7748(const Libcrypto& library, const Curve& curve) {
    return std::make_unique<Derivations>(library, curve);
}

}  // namespace ecbench
