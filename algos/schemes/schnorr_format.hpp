// How EdDSA (RFC 8032) and BIP 340 encode and hash. Both sign by Schnorr's equation s·G = R + e·A, where A is
// the public key, the signature is R and s, and e is a hash of R, A and the message.
#pragma once

#include "algos/engine/scheme.hpp"
#include "algos/model/curve.hpp"
#include "algos/schemes/hash.hpp"
#include "algos/schemes/modulo.hpp"

namespace ecbench {

class SchnorrFormat {
public:
    /// BIP 340's on a Weierstrass curve.
    explicit SchnorrFormat(const Curve& curve);

    bool is_eddsa() const { return curve_.model == &kEdwards; }
    /// Of a point, and of s.
    std::size_t length() const { return length_; }
    const Modulo& scalars() const { return scalars_; }

    /// The reduced hash of R, the request's public key and its message.
    Natural challenge(ByteSpan r, const Request& request);
    /// s, as the signature has it.
    Natural response(const Request& request) const;
    /// In RFC 8032, in constant time.
    Natural encoded(const AffinePoint& point) const;
    bool is_encoding_of(ByteSpan bytes, const AffinePoint& point) const;

    /// EdDSA's reduced secret scalar and nonce, in constant time.
    std::pair<Natural, Natural> secret_and_nonce(const Request& request);

private:
    /// Starts a hash with what separates it from those of other uses.
    Hash& started(const Request& request);

    const Curve& curve_;
    std::size_t length_;
    Modulo scalars_;
    Hash hash_;
    Bytes prefix_;
    Bytes expanded_;
};

}  // namespace ecbench
