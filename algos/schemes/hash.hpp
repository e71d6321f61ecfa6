// Hashes and random bytes, from OpenSSL. In a build without it, all this throws Unavailable.
#pragma once

#include <memory>
#include <string>

#include "algos/base/bytes.hpp"

namespace ecbench {

/// What the build lacks for them. Empty if nothing.
std::string hashes_missing();

class Hash {
public:
    /// By OpenSSL's name, such as "SHA256". `size` is the length of SHAKE's output.
    explicit Hash(const std::string& name, std::size_t size = 0);

    Hash& add(ByteSpan bytes);
    /// Starts the next hash. The bytes last until that is finished.
    ByteSpan finish();

private:
    std::shared_ptr<void> context_;
    bool is_extendable_;
    Bytes digest_;
};

void fill_at_random(std::span<std::uint8_t> bytes);

}  // namespace ecbench
