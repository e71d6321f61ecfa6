#include "algos/peers/libcrypto.hpp"

#include <algorithm>

#include "algos/base/errors.hpp"

namespace ecbench {

Libcrypto::Libcrypto(void* handle, Fork expected) : Symbols(handle, "libcrypto"), fork(checked(expected)) {}

std::string_view Libcrypto::name_of(Fork fork) {
    return fork == Fork::kOpenSsl ? "OpenSSL" : fork == Fork::kAwsLc ? "AWS-LC" : "BoringSSL";
}

Libcrypto::Fork Libcrypto::checked(Fork expected) const {
    // A fork may call itself "OpenSSL 1.1.1 (compatible; BoringSSL)".
    const std::string text = version();
    for (const Fork named : {Fork::kAwsLc, Fork::kBoringSsl, Fork::kOpenSsl}) {
        if (text.find(name_of(named)) == std::string::npos) continue;
        if (named == expected) return named;
        break;
    }
    throw Error("it is {}, not {}", text, name_of(expected));
}

void Libcrypto::require(bool success) const {
    if (success) return;
    std::uint32_t (*const get_error)() = required("ERR_get_error");
    const char* (*const reason_of)(unsigned long) = required("ERR_reason_error_string");
    const char* reason = reason_of(get_error());
    throw Error("{}: {}", name_of(fork), reason != nullptr ? reason : "unknown error");
}

void Libcrypto::load(Number* number, std::span<const Word> words) const {
    Number* (*const from_bytes)(const void*, std::size_t, Number*) = from_bytes_;
    require(from_bytes(words.data(), words.size_bytes(), number) != nullptr);
}

void Libcrypto::store(std::span<Word> words, const Number* number) const {
    int (*const openssl)(const Number*, void*, int) = to_bytes_;
    int (*const others)(void*, std::size_t, const Number*) = to_bytes_;
    require((fork == Fork::kOpenSsl ? openssl(number, words.data(), static_cast<int>(words.size_bytes()))
                                    : others(words.data(), words.size_bytes(), number)) > 0);
}

bool Libcrypto::has_assembly() const {
    constexpr int kProcessorInfo = 9;
    if (fork == Fork::kOpenSsl) return std::string_view(openssl_version(kProcessorInfo)) != "CPUINFO: N/A";
    int (*const has_asm)() = required("CRYPTO_has_asm");
    return has_asm() != 0;
}

bool Libcrypto::is_generic_method(const void* method) const {
    return std::ranges::any_of(std::array{"EC_GFp_mont_method", "EC_GFp_nist_method"}, [&](const char* name) {
        const void* (*const generic)() = optional(name);
        return generic != nullptr && generic() == method;
    });
}

}  // namespace ecbench
