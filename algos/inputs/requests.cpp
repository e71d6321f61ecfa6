#include "algos/inputs/requests.hpp"

#include "algos/base/integer.hpp"
#include "algos/base/lists.hpp"
#include "algos/schemes/standards.hpp"

namespace ecbench {
namespace {

class Requests {
public:
    Requests(const Standards& standards, Random& random)
        : standards_(standards),
          reference_(standards.reference()),
          curve_(reference_.curve()),
          order_(standards.order()),
          random_(random) {}

    Request ordinary(Operation operation) {
        switch (operation) {
            case Operation::kEcdh:
                if (curve_.model != &kMontgomeryCurve)
                    return {.secret = to_natural(scalar()), .public_key = standards_.sec1(point())};
                return {.secret = little_endian(bytes(field_bytes(curve_))),
                        .public_key = abscissa(to_integer(point().x))};
            case Operation::kEcdsaSign:
                return {.secret = to_natural(scalar()), .message = bytes(32)};
            case Operation::kEcdsaVerify:
                return ecdsa_signed(scalar(), bytes(32));
            case Operation::kEddsaSign:
                return with_eddsa_key(
                    standards_,
                    {.secret = little_endian(bytes(half_signature_bytes(curve_))), .message = bytes(32)});
            default:
                return schnorr_signed(scalar(), scalar(), bytes(32));
        }
    }

    std::vector<Request> edges(Operation operation) {
        switch (operation) {
            case Operation::kEcdh:
                return curve_.model == &kMontgomeryCurve ? rfc7748_edges() : ecdh_edges();
            case Operation::kEcdsaSign:
                return ecdsa_sign_edges();
            case Operation::kEcdsaVerify:
                return ecdsa_verify_edges();
            case Operation::kEddsaSign:
                return eddsa_sign_edges();
            default:
                return schnorr_edges();
        }
    }

private:
    mpz_class scalar() { return to_integer(random_.nonzero_below(curve_.order)); }
    AffinePoint point() { return standards_.times_generator(scalar()); }
    Bytes abscissa(const mpz_class& x) const { return bytes_of(x, field_bytes(curve_), Endian::kLittle); }

    Bytes bytes(std::size_t count) {
        Bytes all(count);
        for (std::uint8_t& byte : all) byte = static_cast<std::uint8_t>(random_.next());
        return all;
    }

    /// A point with a small x, in the subgroup or outside it. None in a field too small to have one.
    std::optional<AffinePoint> small_point(const mpz_class& first, bool in_subgroup) const {
        for (mpz_class x = first; x < first + 64 && x < reference_.field_size(); ++x) {
            const std::optional<AffinePoint> p = reference_.lift(x);
            if (p && !p->infinity &&
                (reference_.check(to_integer(p->x), to_integer(p->y)) == PointFault::kNone) == in_subgroup)
                return p;
        }
        return std::nullopt;
    }

    /// In place of the request's key: its two compressed forms, and keys that are none.
    std::vector<Request> with_other_keys(const Request& request) const {
        std::vector<Request> all(5, request);
        const std::size_t length = field_bytes(curve_);
        for (const int odd : {0, 1}) {
            all[odd].public_key.resize(1 + length);
            all[odd].public_key[0] = 2 + odd;
        }
        all[2].public_key.back() ^= 1;
        std::fill_n(all[3].public_key.begin() + 1, length, 0xff);
        all[4].public_key.assign(1 + length, 0);
        all[4].public_key[0] = 2;
        all[4].public_key.back() = 5;
        if (const auto outside = curve_.cofactor != Natural{{1}} ? small_point(1, false) : std::nullopt)
            all.emplace_back(request).public_key = standards_.sec1(*outside);
        // Libraries check that a key is on the curve, and few that it is in the subgroup.
        for (Request& each : all)
            each.is_unusual = curve_.cofactor != Natural{{1}} && !standards_.sec1_key(each.public_key);
        return all;
    }

    std::vector<Request> ecdh_edges() {
        std::vector<Request> all = with_other_keys(ordinary(Operation::kEcdh));
        // The shared x has leading zero bytes, or is 0.
        for (const mpz_class& k : {mpz_class(1), mpz_class(order_ - 1)})
            all.push_back({.secret = to_natural(k),
                           .public_key = standards_.sec1(small_point(0, true).value_or(curve_.generator))});
        return all;
    }

    /// Points of small order, on the twist, above p and with the top bit set.
    std::vector<Request> rfc7748_edges() {
        const mpz_class p = reference_.field_size();
        const mpz_class ones = (mpz_class(1) << 8 * field_bytes(curve_)) - 1;
        std::vector<mpz_class> abscissas{0, 1, 2, 3, 4, 5, 6, p - 1, p, p + 1, p + 9, ones};
        for (int x = 2; x < 12; ++x) abscissas.push_back(to_integer(reference_.multiply_x(order_, x).x));
        std::vector<Request> all = mapped(abscissas, [&](const mpz_class& x) {
            return Request{.secret = little_endian(bytes(field_bytes(curve_))), .public_key = abscissa(x)};
        });
        for (const mpz_class& k : {mpz_class(0), ones})
            all.push_back({.secret = to_natural(k), .public_key = abscissa(9)});
        return all;
    }

    Request ecdsa_signed(const mpz_class& secret, const Bytes& digest) {
        Request request{.secret = to_natural(secret),
                        .public_key = standards_.sec1(standards_.times_generator(secret)),
                        .message = digest};
        for (Reply reply; reply.accepted == 0; request.signature = reply.bytes) {
            request.nonce = to_natural(scalar());
            reply = standards_.ecdsa_sign(request);
        }
        return request;
    }

    std::vector<Bytes> edge_digests() {
        return {Bytes(32), Bytes(80, 0xff), bytes(1), bytes(20), bytes(order_bytes(curve_)), bytes(64)};
    }

    std::vector<Request> ecdsa_sign_edges() {
        std::vector<Request> all;
        for (const Bytes& digest : edge_digests())
            all.push_back({.secret = to_natural(scalar()), .message = digest});
        for (const mpz_class& n : {mpz_class(1), mpz_class(order_ - 1), scalar()}) {
            all.push_back({.secret = to_natural(n), .message = bytes(32)});
            all.push_back({.secret = to_natural(scalar()),
                           .nonce = to_natural(n),
                           .message = bytes(32),
                           .is_unusual = true});
        }
        // This digest makes s = 0.
        const mpz_class r = to_integer(curve_.generator.x) % order_;
        all.push_back({.secret = Natural{{1}},
                       .nonce = Natural{{1}},
                       .message = digest_for((order_ - r) % order_),
                       .is_unusual = true});
        return all;
    }

    Bytes digest_for(const mpz_class& e) const {
        return bytes_of(e << (8 * order_bytes(curve_) - bit_length(order_)), order_bytes(curve_));
    }

    Bytes ecdsa_pair(const mpz_class& r, const mpz_class& s) const {
        return concatenated(bytes_of(r, order_bytes(curve_)), bytes_of(s, order_bytes(curve_)));
    }

    /// The signature whose verification computes g·G + k·Q, with that r.
    Request ecdsa_sum(const mpz_class& g, const mpz_class& k, const AffinePoint& key,
                      const mpz_class& r) const {
        const mpz_class s = r * standards_.inverse(k) % order_;
        return {.public_key = standards_.sec1(key),
                .message = digest_for(g * s % order_),
                .signature = ecdsa_pair(r, s)};
    }

    std::vector<Request> ecdsa_verify_edges() {
        const Request valid = ordinary(Operation::kEcdsaVerify);
        std::vector<Request> all = with_other_keys(valid);
        for (const Bytes& digest : edge_digests()) all.push_back(ecdsa_signed(scalar(), digest));
        const mpz_class r = integer_of(ByteSpan(valid.signature).first(order_bytes(curve_)));
        const mpz_class s = integer_of(ByteSpan(valid.signature).last(order_bytes(curve_)));
        const std::vector<std::array<mpz_class, 2>> pairs{{0, s},          {r, 0},          {0, 0},
                                                          {order_, s},     {r, order_},     {r + order_, s},
                                                          {r, s + order_}, {r, order_ - s}, {s, r}};
        for (const auto& [other_r, other_s] : pairs) {
            if (bytes_for(bit_length(std::max(other_r, other_s))) <= order_bytes(curve_))
                all.emplace_back(valid).signature = ecdsa_pair(other_r, other_s);
        }
        all.emplace_back(valid).message[0] ^= 0x80;
        // The two halves of the sum are equal, and opposite.
        const mpz_class k = scalar();
        for (const mpz_class& secret : {mpz_class(1), scalar()}) {
            const mpz_class g = k * secret % order_;
            const AffinePoint key = standards_.times_generator(secret);
            all.push_back(ecdsa_sum(g, k, key, to_integer(standards_.times_generator(2 * g).x) % order_));
            all.push_back(ecdsa_sum(order_ - g, k, key, 1));
        }
        // The x of the sum is above the order.
        if (const auto sum = small_point(order_ + 1, true))
            all.push_back(ecdsa_sum(0, k, reference_.multiply(standards_.inverse(k), *sum),
                                    to_integer(sum->x) % order_));
        return all;
    }

    std::vector<Request> eddsa_sign_edges() {
        std::vector<Request> all;
        for (const int length : {0, 1, 47, 48, 64, 200})
            all.emplace_back(ordinary(Operation::kEddsaSign)).message = bytes(length);
        all.push_back(with_eddsa_key(standards_, {}));
        if (curve_.field.bits() == 448)
            all.push_back(with_eddsa_key(standards_, {.context = bytes(255), .is_unusual = true}));
        return all;
    }

    /// A and R may get a part of small order.
    Request schnorr_signed(mpz_class secret, mpz_class nonce, const Bytes& message,
                           const AffinePoint& in_key = kInfinity, const AffinePoint& in_r = kInfinity) const {
        const auto encoded = [&](mpz_class& k, const AffinePoint& small) {
            const AffinePoint p = standards_.times_generator(k);
            if (curve_.model != &kEdwards && p.y.bit(0) != 0) k = order_ - k;
            return standards_.compressed(reference_.add(p, small));
        };
        Request request{.public_key = encoded(secret, in_key),
                        .message = message,
                        .is_unusual = !in_key.infinity || !in_r.infinity || secret == 0 || nonce == 0};
        const Bytes r = encoded(nonce, in_r);
        const mpz_class s = (nonce + standards_.challenge(r, request) * secret) % order_;
        request.signature = concatenated(r, bytes_of(s, r.size(), standards_.endian()));
        return request;
    }

    std::vector<Request> schnorr_edges() {
        const Request valid = ordinary(Operation::kSchnorrVerify);
        const std::size_t length = half_signature_bytes(curve_);
        const Endian endian = standards_.endian();
        const Bytes r(valid.signature.begin(), valid.signature.begin() + std::ssize(valid.public_key));
        const mpz_class s = integer_of(ByteSpan(valid.signature).last(length), endian);
        std::vector<Request> all;
        for (const int size : {0, 1, 200}) all.push_back(schnorr_signed(scalar(), scalar(), bytes(size)));
        all.push_back(schnorr_signed(1, 1, bytes(32)));
        all.emplace_back(valid).message[0] ^= 1;
        for (const mpz_class& other : {mpz_class(0), order_, mpz_class(s + order_), mpz_class(order_ - s)}) {
            if (bytes_for(bit_length(other)) <= length)
                all.emplace_back(valid).signature = concatenated(r, bytes_of(other, length, endian));
        }
        // Some of these are no point, and the last two are out of range.
        const mpz_class p = reference_.field_size();
        for (const mpz_class& coordinate :
             {mpz_class(0), mpz_class(2), mpz_class(3), mpz_class(5), p, mpz_class(p + 1)}) {
            all.emplace_back(valid).public_key = bytes_of(coordinate, length, endian);
            std::ranges::copy(bytes_of(coordinate, length, endian),
                              all.emplace_back(valid).signature.begin());
        }
        if (curve_.model == &kEdwards) {
            append(all, small_order_edges());
        } else {
            // The signer has not negated a nonce whose point has an odd y.
            const mpz_class secret = 1;
            Request odd = schnorr_signed(secret, 1, bytes(32));
            const mpz_class e = standards_.challenge(odd.public_key, odd);
            odd.signature =
                concatenated(odd.public_key, bytes_of((order_ - 1 + e * secret) % order_, length));
            all.push_back(odd);
        }
        return all;
    }

    std::vector<Request> small_order_edges() {
        std::vector<Request> all{schnorr_signed(0, scalar(), bytes(32)),
                                 schnorr_signed(scalar(), 0, bytes(32))};
        for (int x = 2; all.size() < 14; ++x) {
            const AffinePoint small = reference_.multiply(order_, reference_.lift(x).value_or(kInfinity));
            if (small.infinity) continue;
            append(all, {schnorr_signed(scalar(), scalar(), bytes(32), small),
                         schnorr_signed(scalar(), scalar(), bytes(32), kInfinity, small),
                         schnorr_signed(0, 0, bytes(32), small, small),
                         schnorr_signed(scalar(), scalar(), bytes(32), small, small)});
            all.back().message[0] ^= 1;
        }
        // The neutral element as the key, with y = p + 1 or with the sign of x set. Any message would pass.
        const std::size_t length = half_signature_bytes(curve_);
        all.emplace_back(all[0]).public_key = bytes_of(reference_.field_size() + 1, length, Endian::kLittle);
        all.emplace_back(all[0]).public_key.back() |= 0x80;
        return all;
    }

    const Standards& standards_;
    const Reference& reference_;
    const Curve& curve_;
    const mpz_class& order_;
    Random& random_;
};

}  // namespace

Request random_request(const Standards& standards, Operation operation, Random& random) {
    return Requests(standards, random).ordinary(operation);
}

std::vector<Request> edge_requests(const Standards& standards, Operation operation) {
    Random random(0, "edges");
    return Requests(standards, random).edges(operation);
}

Request with_eddsa_key(const Standards& standards, Request request) {
    request.public_key =
        standards.compressed(standards.times_generator(standards.eddsa_scalar(request.secret)));
    return request;
}

}  // namespace ecbench
