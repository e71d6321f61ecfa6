// The operations of the standards in OpenSSL, AWS-LC and BoringSSL, by the functions under `openssl speed`'s.
// OpenSSL's lengths are of the type int and the forks' of size_t, which a register holds alike.
#include <utility>

#include "algos/peers/entry_point.hpp"
#include "algos/peers/libcrypto.hpp"
#include "algos/schemes/standards.hpp"

namespace ecbench {
namespace {

using Bignum = Libcrypto::Number;

Libcrypto::Owned<Bignum> number_of(const Libcrypto& library, WordSpan words) {
    auto number = library.new_number();
    library.load(number.get(), words);
    return number;
}

/// ECDH and ECDSA. Reading the other party's key is timed.
class Sec1Calls {
public:
    Sec1Calls(const Libcrypto& library, const Curve& curve)
        : library_(library), length_(order_bytes(curve)), group_(libcrypto_group(library, curve)) {
        library.require(set_signature_(signature_.get(), r_, s_) == 1);
    }

    EntryPoint::Call ecdh(const Request& request) const {
        return [this, &request, key = private_key(request)](Bytes& shared) {
            return library_.succeeded(
                read_key(request) &&
                compute_key_(shared.data(), shared.size(), point_.get(), key.get(), nullptr) > 0);
        };
    }

    EntryPoint::Call sign(const Request& request) const {
        return [this, &request, key = private_key(request)](Bytes& bytes) {
            const auto signature = library_.own(
                sign_(request.message.data(), request.message.size(), key.get()), free_signature_);
            std::array<const Bignum*, 2> halves{};
            get_signature_(signature.get(), halves.data(), &halves[1]);
            return write_number_(halves[0], bytes.data(), length_) > 0 &&
                   write_number_(halves[1], &bytes[length_], length_) > 0;
        };
    }

    EntryPoint::Call verify(const Request& request) const {
        return [this, &request](Bytes& /*none*/) {
            read_number_(request.signature.data(), length_, r_);
            read_number_(&request.signature[length_], length_, s_);
            return library_.succeeded(read_key(request) &&
                                      set_public_(public_key_.get(), point_.get()) == 1 &&
                                      verify_(request.message.data(), request.message.size(),
                                              signature_.get(), public_key_.get()) == 1);
        };
    }

private:
    struct Signature;

    bool read_key(const Request& request) const {
        return read_point_(group_.get(), point_.get(), request.public_key.data(), request.public_key.size(),
                           context_.get()) == 1;
    }

    std::shared_ptr<void> new_key() const {
        std::shared_ptr<void> key = library_.shared(new_key_(), "EC_KEY_free");
        library_.require(set_group_(key.get(), group_.get()) == 1);
        return key;
    }

    std::shared_ptr<void> private_key(const Request& request) const {
        std::shared_ptr<void> key = new_key();
        library_.require(set_private_(key.get(), number_of(library_, request.secret.words).get()) == 1);
        return key;
    }

    const Libcrypto& library_;
    std::size_t length_;
    void* (*new_key_)() = library_.required("EC_KEY_new");
    int (*set_group_)(void*, const Libcrypto::Group*) = library_.required("EC_KEY_set_group");
    int (*set_private_)(void*, const Bignum*) = library_.required("EC_KEY_set_private_key");
    int (*set_public_)(void*, const Libcrypto::Point*) = library_.required("EC_KEY_set_public_key");
    int (*read_point_)(const Libcrypto::Group*, Libcrypto::Point*, const void*, std::size_t,
                       Libcrypto::Context*) = library_.required("EC_POINT_oct2point");
    int (*compute_key_)(void*, std::size_t, const Libcrypto::Point*, void*,
                        void*) = library_.required("ECDH_compute_key");
    Signature* (*sign_)(const void*, std::size_t, void*) = library_.required("ECDSA_do_sign");
    int (*verify_)(const void*, std::size_t, const Signature*, void*) = library_.required("ECDSA_do_verify");
    Signature* (*new_signature_)() = library_.required("ECDSA_SIG_new");
    void (*free_signature_)(Signature*) = library_.required("ECDSA_SIG_free");
    void (*get_signature_)(const Signature*, const Bignum**,
                           const Bignum**) = library_.required("ECDSA_SIG_get0");
    int (*set_signature_)(Signature*, Bignum*, Bignum*) = library_.required("ECDSA_SIG_set0");
    Bignum* (*read_number_)(const void*, std::size_t, Bignum*) = library_.required("BN_bin2bn");
    int (*write_number_)(const Bignum*, void*, std::size_t) = library_.required("BN_bn2binpad");

    Libcrypto::Owned<Libcrypto::Group> group_;
    Libcrypto::Owned<Libcrypto::Context> context_ = library_.new_context();
    Libcrypto::Owned<Libcrypto::Point> point_ =
        library_.own(library_.point_new(group_.get()), library_.point_free);
    std::shared_ptr<void> public_key_ = new_key();
    Libcrypto::Owned<Signature> signature_ = library_.own(new_signature_(), free_signature_);
    Bignum* r_ = library_.new_number().release();  ///< The signature owns these two.
    Bignum* s_ = library_.new_number().release();
};

/// OpenSSL's key of EdDSA only holds the bytes, and the timed call decodes them.
EntryPoint::Call evp_eddsa(const Libcrypto& library, const Curve& curve, bool signs, const Request& request) {
    void* (*const new_context)() = library.required("EVP_MD_CTX_new");
    int (*const start)(void*, void*, void*, void*, void*) =
        library.required(signs ? "EVP_DigestSignInit" : "EVP_DigestVerifyInit");
    int (*const sign)(void*, void*, std::size_t*, const void*, std::size_t) =
        library.required("EVP_DigestSign");
    int (*const verify)(void*, const void*, std::size_t, const void*, std::size_t) =
        library.required("EVP_DigestVerify");
    const auto context = library.shared(new_context(), "EVP_MD_CTX_free");
    const auto key = libcrypto_raw_key(
        library, curve, signs ? static_cast<const void*>(&request.secret) : request.public_key.data(), signs);
    library.require(start(context.get(), nullptr, nullptr, nullptr, key.get()) == 1);
    return [=, &library, &request](Bytes& bytes) {
        const Bytes& message = request.message;
        std::size_t size = bytes.size();
        return library.succeeded(
            (signs ? sign(context.get(), bytes.data(), &size, message.data(), message.size())
                   : verify(context.get(), request.signature.data(), request.signature.size(), message.data(),
                            message.size())) == 1);
    };
}

std::unique_ptr<Engine> fork_eddsa(const Libcrypto& library, bool signs) {
    int (*const sign)(void*, const void*, std::size_t, const void*) = library.required("ED25519_sign");
    int (*const verify)(const void*, std::size_t, const void*, const void*) =
        library.required("ED25519_verify");
    return plain_entry_point([=](const Request& request, Bytes& signature) {
        const Bytes& message = request.message;
        return (signs ? sign(signature.data(), message.data(), message.size(), seed_and_key(request).data())
                      : verify(message.data(), message.size(), request.signature.data(),
                               request.public_key.data())) == 1;
    });
}

/// Without padding. The object of a key lasts as long as the key, since it holds Montgomery's constants and
/// the blinding.
class RsaCalls {
public:
    RsaCalls(const Libcrypto& library, bool is_private) : library_(&library), is_private_(is_private) {}

    EntryPoint::Call operator()(const Request& request) {
        if (std::exchange(key_, request.key) != request.key) object_ = object_for(*key_);
        int (*const apply)(std::size_t, const void*, void*, void*, int) =
            library_->required(is_private_ ? "RSA_private_decrypt" : "RSA_public_encrypt");
        return [=, &request, library = library_, object = object_](Bytes& result) {
            constexpr int kNoPadding = 3;
            return library->succeeded(
                apply(result.size(), request.message.data(), result.data(), object.get(), kNoPadding) > 0);
        };
    }

private:
    std::shared_ptr<void> object_for(const RsaKey& key) const {
        void* (*const make)() = library_->required("RSA_new");
        int (*const set_key)(void*, Bignum*, Bignum*, Bignum*) = library_->required("RSA_set0_key");
        int (*const set_factors)(void*, Bignum*, Bignum*) = library_->required("RSA_set0_factors");
        int (*const set_crt)(void*, Bignum*, Bignum*, Bignum*) = library_->required("RSA_set0_crt_params");
        const auto given = [this](WordSpan words) { return number_of(*library_, words).release(); };
        std::shared_ptr<void> object = library_->shared(make(), "RSA_free");
        library_->require(set_key(object.get(), given(key.modulus->words()), given(key.e),
                                  is_private_ ? given(key.d) : nullptr) == 1);
        const auto& [p, q] = key.halves;
        library_->require(
            !is_private_ ||
            (set_factors(object.get(), given(p.prime->words()), given(q.prime->words())) == 1 &&
             set_crt(object.get(), given(p.exponent), given(q.exponent), given(key.q_inverse)) == 1));
        return object;
    }

    const Libcrypto* library_;
    bool is_private_;
    std::shared_ptr<RsaKey> key_;
    std::shared_ptr<void> object_;
};

}  // namespace

std::unique_ptr<Engine> libcrypto_scheme(const Libcrypto& library, const Task& task) {
    const auto with = [](EntryPoint::Prepare prepare) {
        return std::make_unique<EntryPoint>(std::move(prepare));
    };
    if (task.curve == nullptr) return with(RsaCalls(library, task.operation == Operation::kRsaPrivate));
    const Curve& curve = *task.curve;
    if (curve.model == &kMontgomeryCurve) {
        return with([&](const Request& request) {
            return [derive = libcrypto_derivation(library, curve, request.secret, request.public_key.data())](
                       Bytes& shared) {
                derive(shared.data());
                return true;
            };
        });
    }
    if (curve.model == &kEdwards) {
        const bool signs = task.operation == Operation::kEddsaSign;
        if (library.fork != Libcrypto::Fork::kOpenSsl) return fork_eddsa(library, signs);
        return with(std::bind_front(evp_eddsa, std::cref(library), std::cref(curve), signs));
    }
    const auto call = task.operation == Operation::kEcdh        ? &Sec1Calls::ecdh
                      : task.operation == Operation::kEcdsaSign ? &Sec1Calls::sign
                                                                : &Sec1Calls::verify;
    return with(std::bind_front(call, std::make_shared<Sec1Calls>(library, curve)));
}

}  // namespace ecbench
