#include "cli/text/points.hpp"

#include "algos/base/lists.hpp"
#include "algos/model/compressed.hpp"
#include "cli/text/format.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

class PointDecoder {
public:
    PointDecoder(const Node& node, const Reference& reference)
        : where_(node.where),
          name_(quote(node.key)),
          digits_(hex_digits(where_, name_, node.scalar(name_))),
          reference_(reference),
          curve_(reference.curve()),
          width_(2 * static_cast<std::size_t>((curve_.field.bits() + 7) / 8)) {}

    Decoded decode() const {
        const std::size_t size = digits_.size();
        // Ed448's has the length of a compressed point of SEC 1, and only the sign in its last byte.
        if (is({"Ed25519", "Jubjub"})
                ? size == width_
                : is({"Ed448"}) && size == width_ + 2 && (digits_.ends_with("00") || digits_.ends_with("80")))
            return rfc8032();
        if (is({"BLS12-381"}) && (size == width_ || size == 2 * width_)) return zcash();
        if (is({"Pallas", "Vesta"}) && size == width_) return pasta();
        if (is({"secp256k1"}) && size == width_)
            return with_ordinate(mpz_class(digits_, 16), false);  // BIP 340.
        if (is({"BN254", "secp256k1"}) ? size == 2 * width_ : is({"BLS12-381"}) && size == 256)
            return ethereum();
        return sec1();
    }

private:
    bool is(std::initializer_list<std::string_view> names) const {
        const Curve* twin = built_in_twin(curve_);
        return twin != nullptr && contains(names, twin->name);
    }

    const mpz_class& in_range(const mpz_class& coordinate) const {
        if (coordinate >= reference_.field_size())
            where_.fail("the coordinate in {} is out of the field's range", name_);
        return coordinate;
    }

    Decoded with_ordinate(const mpz_class& x, bool bit) const {
        const std::optional<mpz_class> y = reference_.decompress(in_range(x), bit);
        if (!y) where_.fail("the curve has no point with the x of {}", name_);
        return std::pair{x, *y};
    }

    Decoded sec1() const {
        if (digits_ == "00") return std::nullopt;
        const bool compressed = digits_.starts_with("02") || digits_.starts_with("03");
        if (!compressed && !digits_.starts_with("04"))
            where_.fail("{} is no SEC 1 point: that is 00, or starts with 02, 03 or 04", name_);
        if (const std::size_t length = 2 + (compressed ? 1 : 2) * width_; digits_.size() != length)
            where_.fail("{} has {} digits, and on this curve a SEC 1 point that starts with {} has {}", name_,
                        digits_.size(), digits_.substr(0, 2), length);
        const mpz_class x(digits_.substr(2, width_), 16);
        return compressed ? with_ordinate(x, digits_[1] == '3')
                          : std::pair{x, mpz_class(digits_.substr(2 + width_), 16)};
    }

    /// A little-endian coordinate, and the top bit of the last byte.
    std::pair<mpz_class, bool> with_sign() const {
        const mpz_class all = from_little_endian(digits_);
        const mpz_class top = mpz_class(1) << (4 * digits_.size() - 1);
        return {all % top, all >= top};
    }

    Decoded rfc8032() const {
        const auto [y, odd] = with_sign();
        const std::optional<mpz_class> x = edwards_abscissa(curve_, in_range(y), odd);
        if (!x) where_.fail("the curve has no point with the y of {}", name_);
        return std::pair{*x, y};
    }

    Decoded pasta() const {
        const auto [x, odd] = with_sign();
        return x == 0 && !odd ? std::nullopt : with_ordinate(x, odd);
    }

    /// The top three bits say that it is compressed, that it is neutral, and that y is the larger root.
    Decoded zcash() const {
        const mpz_class first(digits_.substr(0, width_), 16);
        const mpz_class top = mpz_class(1) << (4 * width_ - 3);
        const unsigned long flags = mpz_class(first / top).get_ui();
        const mpz_class x = first % top;
        const bool compressed = digits_.size() == width_;
        const mpz_class y = compressed ? 0 : mpz_class(digits_.substr(width_), 16);
        if (flags == (compressed ? 6 : 2) && x == 0 && y == 0) return std::nullopt;
        if (compressed ? flags / 2 != 2 : flags != 0)
            where_.fail("the flags in the first byte of {} are not those of Zcash's encoding in {} bytes",
                        name_, digits_.size() / 2);
        if (!compressed) return std::pair{x, y};
        const mpz_class root = with_ordinate(x, false).value().second;
        const mpz_class other = reference_.field_size() - root;
        return std::pair{x, (root > other) == (flags == 5) ? root : other};
    }

    /// x and then y, as in EIP-196 and EIP-2537.
    Decoded ethereum() const {
        const std::size_t half = digits_.size() / 2;
        return std::pair{mpz_class(digits_.substr(0, half), 16), mpz_class(digits_.substr(half), 16)};
    }

    Location where_;
    std::string name_;
    std::string digits_;
    const Reference& reference_;
    const Curve& curve_;
    std::size_t width_;  ///< The digits of a coordinate.
};

}  // namespace

Decoded read_encoded_point(const Node& node, const Reference& reference) {
    return PointDecoder(node, reference).decode();
}

mpz_class from_little_endian(const std::string& digits) {
    std::string reversed = "0";
    for (std::size_t end = digits.size(); end >= 2; end -= 2) reversed += digits.substr(end - 2, 2);
    return mpz_class(reversed, 16);
}

}  // namespace ecbench
