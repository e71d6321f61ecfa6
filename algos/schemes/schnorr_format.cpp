#include "algos/schemes/schnorr_format.hpp"

#include "algos/base/lists.hpp"
#include "algos/schemes/standards.hpp"

namespace ecbench {
namespace {

constexpr std::size_t kEd448Bytes = 57;

Bytes bytes_of_text(std::string_view text) {
    return {text.begin(), text.end()};
}

}  // namespace

SchnorrFormat::SchnorrFormat(const Curve& curve)
    : curve_(curve),
      length_(half_signature_bytes(curve)),
      scalars_(curve.order),
      hash_(length_ == kEd448Bytes ? Hash("SHAKE256", 2 * length_) : Hash(is_eddsa() ? "SHA512" : "SHA256")) {
    if (length_ == kEd448Bytes) prefix_ = bytes_of_text({"SigEd448\0", 9});
    if (is_eddsa()) return;
    const ByteSpan tag = hash_.add(bytes_of_text("BIP0340/challenge")).finish();
    append(prefix_, tag);
    append(prefix_, tag);
}

Hash& SchnorrFormat::started(const Request& request) {
    hash_.add(prefix_);
    if (length_ == kEd448Bytes)
        hash_.add(std::array{static_cast<std::uint8_t>(request.context.size())}).add(request.context);
    return hash_;
}

Natural SchnorrFormat::challenge(ByteSpan r, const Request& request) {
    const ByteSpan digest = started(request).add(r).add(request.public_key).add(request.message).finish();
    return is_eddsa() ? scalars_.reduce(digest) : scalars_.reduce(big_endian(digest), curve_.field.bits());
}

Natural SchnorrFormat::response(const Request& request) const {
    const ByteSpan s = ByteSpan(request.signature).last(length_);
    return is_eddsa() ? little_endian(s) : big_endian(s);
}

Natural SchnorrFormat::encoded(const AffinePoint& point) const {
    Natural bytes = point.y;
    bytes.words[0] |= static_cast<Word>(point.infinity);
    bytes.set_bits(static_cast<int>(8 * length_) - 1, point.x.bit(0));
    return bytes;
}

bool SchnorrFormat::is_encoding_of(ByteSpan bytes, const AffinePoint& point) const {
    return is_eddsa() ? little_endian(bytes) == encoded(point)
                      : !point.infinity && point.y.bit(0) == 0 && big_endian(bytes) == point.x;
}

std::pair<Natural, Natural> SchnorrFormat::secret_and_nonce(const Request& request) {
    const ByteSpan digest = hash_.add(low_bytes(request.secret, length_)).finish();
    expanded_.assign(digest.begin(), digest.end());
    // The scalar is clamped: as long as the prime, and a multiple of the cofactor.
    const int top = curve_.field.bits() - 1;
    const std::span scalar = std::span(expanded_).first(field_bytes(curve_));
    scalar.front() &= 0 - curve_.cofactor.words[0];
    scalar.back() = scalar.back() % (1U << top % 8) + (1U << top % 8);
    const ByteSpan nonce =
        started(request).add(ByteSpan(expanded_).last(length_)).add(request.message).finish();
    return {scalars_.reduce(scalar), scalars_.reduce(nonce)};
}

}  // namespace ecbench
