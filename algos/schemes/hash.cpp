#include "algos/schemes/hash.hpp"

#include "algos/base/errors.hpp"

#if defined(ECBENCH_HAVE_OPENSSL)
#include <openssl/evp.h>
#include <openssl/rand.h>
#endif

namespace ecbench {

#if defined(ECBENCH_HAVE_OPENSSL)

std::string hashes_missing() {
    return "";
}

Hash::Hash(const std::string& name, std::size_t size) : is_extendable_(size > 0) {
    const EVP_MD* kind = EVP_get_digestbyname(name.c_str());
    EVP_MD_CTX* context = EVP_MD_CTX_new();
    context_.reset(context, EVP_MD_CTX_free);
    if (kind == nullptr || context == nullptr || EVP_DigestInit_ex(context, kind, nullptr) != 1)
        throw Unavailable("OpenSSL has no hash {}", name);
    digest_.resize(is_extendable_ ? size : EVP_MD_size(kind));
}

Hash& Hash::add(ByteSpan bytes) {
    EVP_DigestUpdate(static_cast<EVP_MD_CTX*>(context_.get()), bytes.data(), bytes.size());
    return *this;
}

ByteSpan Hash::finish() {
    auto* context = static_cast<EVP_MD_CTX*>(context_.get());
    const int status = is_extendable_ ? EVP_DigestFinalXOF(context, digest_.data(), digest_.size())
                                      : EVP_DigestFinal_ex(context, digest_.data(), nullptr);
    if (status != 1 || EVP_DigestInit_ex(context, nullptr, nullptr) != 1)
        throw Error("OpenSSL could not hash");
    return digest_;
}

void fill_at_random(std::span<std::uint8_t> bytes) {
    if (RAND_priv_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1)
        throw Error("OpenSSL has no random bytes");
}

#else

std::string hashes_missing() {
    return "built without OpenSSL, which the operations of the standards need; install its headers and build "
           "again";
}

Hash::Hash(const std::string& /*name*/, std::size_t size) : is_extendable_(size > 0) {
    throw Unavailable(hashes_missing());
}

Hash& Hash::add(ByteSpan /*bytes*/) {
    return *this;
}

ByteSpan Hash::finish() {
    return digest_;
}

void fill_at_random(std::span<std::uint8_t> /*bytes*/) {
    throw Unavailable(hashes_missing());
}

#endif

}  // namespace ecbench
