// The references for the standards on curves, as their texts give them, on GMP and the Reference of the
// curve.
#pragma once

#include "algos/engine/scheme.hpp"
#include "algos/model/reference.hpp"

namespace ecbench {

enum class Endian { kBig, kLittle };

mpz_class integer_of(ByteSpan bytes, Endian endian = Endian::kBig);
/// n fits.
Bytes bytes_of(const mpz_class& n, std::size_t length, Endian endian = Endian::kBig);
Bytes concatenated(Bytes first, ByteSpan second);

class Standards {
public:
    explicit Standards(const Curve& curve);

    const Reference& reference() const { return *reference_; }
    const mpz_class& order() const { return order_; }
    /// From a table of sums, since every signature with a random nonce takes one to check.
    AffinePoint times_generator(const mpz_class& k) const;

    Bytes sec1(const AffinePoint& p) const;
    /// None unless it is a point of the subgroup, and not neutral.
    std::optional<AffinePoint> sec1_key(ByteSpan encoding) const;
    Reply ecdh(const Request& request) const;

    /// The request has a nonce.
    Reply ecdsa_sign(const Request& request) const;
    /// Whether that is the signature for some nonce.
    bool is_ecdsa_signature(const Request& request, ByteSpan signature) const;
    bool ecdsa_verify(const Request& request) const;

    /// By RFC 8032 on an Edwards curve, and otherwise by BIP 340.
    Bytes compressed(const AffinePoint& p) const;
    std::optional<AffinePoint> decompressed(ByteSpan encoding) const;
    mpz_class challenge(ByteSpan r, const Request& request) const;
    Endian endian() const { return curve_.model == &kEdwards ? Endian::kLittle : Endian::kBig; }
    bool schnorr_verify(const Request& request) const;

    mpz_class eddsa_scalar(const Natural& seed) const;
    Reply eddsa_sign(const Request& request) const;

    /// Modulo the order.
    mpz_class inverse(const mpz_class& n) const;

private:
    mpz_class digest_scalar(ByteSpan digest) const;
    Bytes eddsa_hash(ByteSpan bytes) const;
    Bytes eddsa_prefix(const Request& request) const;

    const Curve& curve_;
    std::unique_ptr<Reference> reference_;
    mpz_class order_;
    mutable int calls_ = 0;
    mutable std::vector<AffinePoint> table_;  ///< Entry 256i + j is j·256^i·G.
};

}  // namespace ecbench
