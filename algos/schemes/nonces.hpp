// The scalars of ECDSA that come from a hash.
#pragma once

#include "algos/model/curve.hpp"
#include "algos/schemes/hash.hpp"
#include "algos/schemes/modulo.hpp"

namespace ecbench {

/// The leftmost bits of a digest, as many as the order has, and reduced.
inline Natural scalar_of_digest(const Modulo& scalars, ByteSpan digest) {
    const int bits = scalars.prime().bit_length();
    const ByteSpan used = digest.first(std::min(digest.size(), bytes_for(bits)));
    const int excess = std::max(0, static_cast<int>(8 * used.size()) - bits);
    Natural e = big_endian(used);
    for (int i = 0; i < Natural::kWords; ++i) e.words[i] = e.bits_from(i * kWordBits + excess);
    return scalars.reduce(e, bits);
}

/// As in OpenSSL, a nonce is a hash of the key, the digest and fresh random bytes, so that it survives a weak
/// generator.
class Nonces {
public:
    explicit Nonces(const Curve& curve)
        : scalars_(curve.order), length_(bytes_for(curve.order.bit_length())) {}

    /// Draws the random bytes for that many.
    void draw(std::size_t count) {
        random_.resize(count * kRandomBytes);
        fill_at_random(random_);
    }

    /// Reduced, and 0 by a chance of one in the order.
    Natural make(std::size_t place, const Natural& secret, ByteSpan digest) {
        hash_.add(low_bytes(secret, length_))
            .add(digest)
            .add(ByteSpan(random_).subspan(place * kRandomBytes, kRandomBytes));
        return scalars_.reduce(hash_.finish());
    }

private:
    static constexpr std::size_t kRandomBytes = 32;

    Modulo scalars_;
    std::size_t length_;
    /// With 128 bits more than the order, the bias of the reduction is negligible.
    Hash hash_ = length_ + 16 <= 64 ? Hash("SHA512") : Hash("SHAKE256", length_ + 16);
    Bytes random_;
};

}  // namespace ecbench
