#include "algos/inputs/standards.hpp"

#include "algos/base/integer.hpp"
#include "algos/base/lists.hpp"
#include "algos/inputs/x_only.hpp"
#include "algos/model/compressed.hpp"
#include "algos/schemes/hash.hpp"
#include "algos/schemes/standards.hpp"

namespace ecbench {
namespace {

Bytes hash_of(const std::string& name, ByteSpan bytes, std::size_t size = 0) {
    Hash hash(name, size);
    const ByteSpan digest = hash.add(bytes).finish();
    return {digest.begin(), digest.end()};
}

Bytes text_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

/// The first half, and the second as an integer.
std::pair<ByteSpan, mpz_class> halves_of(ByteSpan signature, Endian endian) {
    return {signature.first(signature.size() / 2), integer_of(signature.last(signature.size() / 2), endian)};
}

}  // namespace

mpz_class integer_of(ByteSpan bytes, Endian endian) {
    mpz_class n;
    mpz_import(n.get_mpz_t(), bytes.size(), endian == Endian::kBig ? 1 : -1, 1, 0, 0, bytes.data());
    return n;
}

Bytes bytes_of(const mpz_class& n, std::size_t length, Endian endian) {
    if (bytes_for(bit_length(n)) > length) throw std::out_of_range("an integer does not fit its bytes");
    Bytes bytes(length);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, n.get_mpz_t());
    if (endian == Endian::kBig) std::ranges::reverse(bytes);
    return bytes;
}

Bytes concatenated(Bytes first, ByteSpan second) {
    append(first, second);
    return first;
}

Standards::Standards(const Curve& curve)
    : curve_(curve), reference_(Reference::of(curve)), order_(to_integer(curve.order)) {}

AffinePoint Standards::times_generator(const mpz_class& k) const {
    // A few calls do not pay for the table.
    if (table_.size() < 256 * order_bytes(curve_) && ++calls_ <= 16)
        return reference_->multiply(k, curve_.generator);
    for (AffinePoint step = curve_.generator; table_.size() < 256 * order_bytes(curve_);
         step = reference_->add(table_.back(), step)) {
        table_.push_back(kInfinity);
        for (int j = 1; j < 256; ++j) table_.push_back(reference_->add(table_.back(), step));
    }
    AffinePoint sum = kInfinity;
    const Bytes digits = bytes_of(k % order_, order_bytes(curve_), Endian::kLittle);
    for (std::size_t i = 0; i < digits.size(); ++i) sum = reference_->add(sum, table_[256 * i + digits[i]]);
    return sum;
}

Bytes Standards::sec1(const AffinePoint& p) const {
    const std::size_t length = field_bytes(curve_);
    return concatenated(concatenated({4}, bytes_of(to_integer(p.x), length)),
                        bytes_of(to_integer(p.y), length));
}

std::optional<AffinePoint> Standards::sec1_key(ByteSpan encoding) const {
    const std::size_t length = field_bytes(curve_);
    const mpz_class x = integer_of(encoding.subspan(1, length));
    if (x >= reference_->field_size()) return std::nullopt;
    const std::optional<mpz_class> y =
        encoding[0] == 4 ? integer_of(encoding.last(length)) : reference_->decompress(x, encoding[0] == 3);
    if (!y || reference_->check(x, *y) != PointFault::kNone) return std::nullopt;
    return reference_->point(x, *y);
}

Reply Standards::ecdh(const Request& request) const {
    const std::size_t length = field_bytes(curve_);
    if (curve_.model == &kMontgomeryCurve) {
        const mpz_class limit = mpz_class(1) << curve_.field.bits();
        const Natural k = clamped(curve_, to_natural(to_integer(request.secret) % limit));
        const mpz_class x =
            integer_of(request.public_key, Endian::kLittle) % limit % reference_->field_size();
        return {bytes_of(to_integer(reference_->multiply_x(to_integer(k), x).x), length, Endian::kLittle), 1};
    }
    const std::optional<AffinePoint> key = sec1_key(request.public_key);
    if (!key) return {Bytes(length), 0};
    return {bytes_of(to_integer(reference_->multiply(to_integer(request.secret), *key).x), length), 1};
}

mpz_class Standards::digest_scalar(ByteSpan digest) const {
    return integer_of(digest) >> std::max<std::ptrdiff_t>(0, 8 * std::ssize(digest) - bit_length(order_));
}

mpz_class Standards::inverse(const mpz_class& n) const {
    mpz_class result;
    mpz_invert(result.get_mpz_t(), n.get_mpz_t(), order_.get_mpz_t());
    return result;
}

Reply Standards::ecdsa_sign(const Request& request) const {
    const mpz_class k = to_integer(request.nonce.value());
    const mpz_class r = to_integer(times_generator(k).x) % order_;
    const mpz_class s =
        (digest_scalar(request.message) + r * to_integer(request.secret)) * inverse(k) % order_;
    if (r == 0 || s == 0) return {Bytes(2 * order_bytes(curve_)), 0};
    return {concatenated(bytes_of(r, order_bytes(curve_)), bytes_of(s, order_bytes(curve_))), 1};
}

bool Standards::is_ecdsa_signature(const Request& request, ByteSpan signature) const {
    const auto [first, s] = halves_of(signature, Endian::kBig);
    const mpz_class r = integer_of(first);
    if (r == 0 || s == 0 || r >= order_ || s >= order_) return false;
    const mpz_class k =
        (digest_scalar(request.message) + r * to_integer(request.secret)) * inverse(s) % order_;
    return to_integer(times_generator(k).x) % order_ == r;
}

bool Standards::ecdsa_verify(const Request& request) const {
    const auto [first, s] = halves_of(request.signature, Endian::kBig);
    const mpz_class r = integer_of(first);
    const std::optional<AffinePoint> key = sec1_key(request.public_key);
    if (!key || r == 0 || s == 0 || r >= order_ || s >= order_) return false;
    const AffinePoint sum =
        reference_->add(times_generator(digest_scalar(request.message) * inverse(s) % order_),
                        reference_->multiply(r * inverse(s) % order_, *key));
    return !sum.infinity && to_integer(sum.x) % order_ == r;
}

Bytes Standards::compressed(const AffinePoint& p) const {
    const std::size_t length = half_signature_bytes(curve_);
    if (curve_.model != &kEdwards) return bytes_of(to_integer(p.x), length);
    return bytes_of(p.infinity ? mpz_class(1) : to_integer(p.y) + (to_integer(p.x) % 2 << (8 * length - 1)),
                    length, Endian::kLittle);
}

std::optional<AffinePoint> Standards::decompressed(ByteSpan encoding) const {
    const mpz_class number = integer_of(encoding, endian());
    const bool is_edwards = curve_.model == &kEdwards;
    const mpz_class sign = mpz_class(1) << (8 * encoding.size() - 1);
    const mpz_class known = is_edwards ? number % sign : number;
    if (known >= reference_->field_size()) return std::nullopt;
    const std::optional<mpz_class> other =
        is_edwards ? edwards_abscissa(curve_, known, number >= sign) : reference_->decompress(known, false);
    if (!other) return std::nullopt;
    return is_edwards ? reference_->point(*other, known) : reference_->point(known, *other);
}

Bytes Standards::eddsa_hash(ByteSpan bytes) const {
    return curve_.field.bits() == 448 ? hash_of("SHAKE256", bytes, 114) : hash_of("SHA512", bytes);
}

Bytes Standards::eddsa_prefix(const Request& request) const {
    if (curve_.field.bits() != 448) return {};
    const Bytes flags{0, static_cast<std::uint8_t>(request.context.size())};
    return concatenated(concatenated(text_bytes("SigEd448"), flags), request.context);
}

mpz_class Standards::challenge(ByteSpan r, const Request& request) const {
    const Bytes all = concatenated(concatenated({r.begin(), r.end()}, request.public_key), request.message);
    if (curve_.model == &kEdwards)
        return integer_of(eddsa_hash(concatenated(eddsa_prefix(request), all)), Endian::kLittle) % order_;
    const Bytes tag = hash_of("SHA256", text_bytes("BIP0340/challenge"));
    return integer_of(hash_of("SHA256", concatenated(concatenated(tag, tag), all))) % order_;
}

bool Standards::schnorr_verify(const Request& request) const {
    const auto [first, s] = halves_of(request.signature, endian());
    const std::optional<AffinePoint> r = decompressed(first);
    const std::optional<AffinePoint> key = decompressed(request.public_key);
    if (!r || !key || s >= order_) return false;
    const mpz_class cofactor = to_integer(curve_.cofactor);
    const AffinePoint right = reference_->add(*r, reference_->multiply(challenge(first, request), *key));
    return reference_->multiply(cofactor, times_generator(s)) == reference_->multiply(cofactor, right);
}

mpz_class Standards::eddsa_scalar(const Natural& seed) const {
    const std::size_t length = half_signature_bytes(curve_);
    const Bytes digest = eddsa_hash(bytes_of(to_integer(seed), length, Endian::kLittle));
    const mpz_class low = integer_of(digest, Endian::kLittle) % (mpz_class(1) << curve_.field.bits());
    return to_integer(clamped(curve_, to_natural(low)));
}

Reply Standards::eddsa_sign(const Request& request) const {
    const std::size_t length = half_signature_bytes(curve_);
    const Bytes digest = eddsa_hash(bytes_of(to_integer(request.secret), length, Endian::kLittle));
    const Bytes start = concatenated(eddsa_prefix(request), ByteSpan(digest).last(length));
    const mpz_class nonce =
        integer_of(eddsa_hash(concatenated(start, request.message)), Endian::kLittle) % order_;
    const Bytes r = compressed(times_generator(nonce));
    const mpz_class s = (nonce + challenge(r, request) * eddsa_scalar(request.secret)) % order_;
    return {concatenated(r, bytes_of(s, length, Endian::kLittle)), 1};
}

}  // namespace ecbench
