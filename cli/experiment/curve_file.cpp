// ecbench's own description of a curve.
#include "cli/experiment/curve_file.hpp"

#include "algos/base/lists.hpp"
#include "cli/text/format.hpp"
#include "cli/text/points.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

constexpr int kMaxDegree = 571;

/// The letters of SEC 2, and the keys that they stand for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kLetters{
    {{"n", "order"}, {"h", "cofactor"}, {"g", "generator"}}};

BinaryModulus read_polynomial(const Node& list) {
    std::vector<int> exponents;
    for (const Node& item : list.one_or_more("\"poly\""))
        exponents.push_back(static_cast<int>(
            parse_count(item.where, "an exponent of \"poly\"", item.scalar("an exponent"), 0, kMaxDegree)));
    std::ranges::sort(exponents, std::greater());
    if ((exponents.size() != 3 && exponents.size() != 5) || exponents.back() != 0 ||
        std::ranges::adjacent_find(exponents) != exponents.end())
        list.where.fail(
            "\"poly\" must list the exponents of a trinomial or a pentanomial, such as [233, 74, 0]");
    BinaryModulus modulus{exponents.front()};
    std::copy(exponents.begin() + 1, exponents.end() - 1, modulus.taps.begin());
    return modulus;
}

class CurveReader {
public:
    explicit CurveReader(Node description) : description_(std::move(description)) {
        description_.members("a curve");
        for (const auto& [letter, key] : kLetters) spell_out(letter, key);
        for (const Node& member : description_.children) {
            const bool is_text = same_name(member.key, "name") || same_name(member.key, "description");
            if (!is_text && member.kind == Node::Kind::kString && is_bare_hexadecimal(member.text))
                bare_ = BareDigits::kEither;
        }
    }

    Curve read() const {
        Curve curve{.name = "", .model = &model()};
        if (curve.model->over_binary_field)
            curve.field.modulus = read_polynomial(parameter("poly"));
        else
            curve.field.p = natural(parameter("p"));
        const auto [first, second] = curve.model->coefficients;
        curve.a = natural(parameter(first), to_integer(curve.field.p));
        if (!second.empty()) curve.b = natural(parameter(second), to_integer(curve.field.p));
        curve.generator = generator(curve);
        curve.order = natural(parameter("order"));
        const Node* cofactor = description_.find("cofactor");
        curve.cofactor = cofactor != nullptr ? natural(*cofactor) : Natural{};
        if (cofactor != nullptr && curve.cofactor == Natural{}) cofactor->where.fail("the cofactor is 0");
        require_none(check_curve(curve));
        return curve;
    }

private:
    void spell_out(std::string_view letter, std::string_view key) {
        for (Node& member : description_.children) {
            if (!same_name(member.key, letter)) continue;
            if (description_.find(key) != nullptr)
                member.where.fail("{} is the same as {}; give one of them", quote(member.key), quote(key));
            member.key = key;
        }
    }

    /// Also refuses the keys that this model does not take.
    const Model& model() const {
        const Model* model = description_.find("poly") != nullptr ? &kBinaryWeierstrass : &kWeierstrass;
        if (const Node* form = description_.find("form"))
            model = kModels.at(
                find_name(form->where, "form", form->scalar("\"form\""), mapped(kModels, &Model::name)));
        std::vector<std::string_view> specific{"p", "poly"};
        for (const Model* any : kModels) {
            for (const std::string_view key : any->coefficients) {
                if (!key.empty()) append_once(specific, key);
            }
        }
        std::vector<std::string_view> keys{"name",     "description", "form", "order",
                                           "cofactor", "gx",          "gy",   "generator"};
        keys.insert(keys.begin() + 3, specific.begin(), specific.end());
        description_.allow_only("a curve", keys);
        for (const std::string_view key : specific) {
            const Node* node = description_.find(key);
            if (node != nullptr && key != (model->over_binary_field ? "poly" : "p") &&
                !contains(model->coefficients, key))
                node->where.fail("a {} curve takes no {}", model->name, quote(node->key));
        }
        return *model;
    }

    const Node& parameter(std::string_view key) const {
        const Node* node = description_.find(key);
        if (node == nullptr) description_.where.fail("the curve lacks {}", quote(key));
        return *node;
    }

    /// With a prime, the value may have either sign, and is reduced.
    Natural natural(const Node& member, const mpz_class& prime = 0) const {
        Node node = member;
        node.text = trim(node.scalar(quote(node.key)));
        // A longer one may have been rounded through a double.
        if (node.text.ends_with(".0") && node.text.size() < 18) node.text.resize(node.text.size() - 2);
        mpz_class value = prime != 0 ? read_signed_integer(node, bare_) : read_integer(node, bare_);
        if (prime != 0) mpz_mod(value.get_mpz_t(), value.get_mpz_t(), prime.get_mpz_t());
        return fitted(node, value);
    }

    static Natural fitted(const Node& node, const mpz_class& value) {
        if (!fits_natural(value))
            node.where.fail("{} has {} bits, which is past the limit of {}", quote(node.key),
                            bit_length(value), Natural::kBits);
        return to_natural(value);
    }

    AffinePoint generator(const Curve& curve) const {
        const Node* encoded = description_.find("generator");
        // A coordinate past the prime is more likely a mistake than a residue.
        const auto coordinate = [&](std::string_view key) {
            const Node& node = parameter(key);
            return natural(node, trim(node.text).starts_with('-') ? to_integer(curve.field.p) : 0);
        };
        if (encoded == nullptr) return {coordinate("gx"), coordinate("gy")};
        if (description_.find("gx") != nullptr || description_.find("gy") != nullptr)
            encoded->where.fail("give either \"generator\" or \"gx\" and \"gy\", not both");
        require_none(check_equation(curve));
        const auto point = read_encoded_point(*encoded, *Reference::of(curve));
        if (!point) encoded->where.fail("the generator is the neutral element");
        return {fitted(*encoded, point->first), fitted(*encoded, point->second)};
    }

    void require_none(const CurveFault& fault) const {
        if (fault.cause.empty()) return;
        const Node* node = description_.find(fault.parameter);
        (node != nullptr ? node->where : description_.where).fail(fault.cause);
    }

    Node description_;
    BareDigits bare_ = BareDigits::kUsuallyDecimal;
};

}  // namespace

Curve described_curve(const Node& description) {
    return CurveReader(description).read();
}

CurveParameters parameters_of(const Curve& curve) {
    CurveParameters parameters{std::string(curve.name), std::string(curve.model->name)};
    const auto put = [&](std::string_view key, const Natural& value) {
        if (!key.empty()) parameters.numbers.emplace_back(key, Value::of(hex_text(to_integer(value))));
    };
    if (curve.field.is_binary()) {
        const auto& [degree, taps] = curve.field.modulus;
        parameters.poly = curve.field.modulus.is_trinomial()
                              ? std::vector{degree, taps[0], 0}
                              : std::vector{degree, taps[0], taps[1], taps[2], 0};
    } else {
        put("p", curve.field.p);
    }
    put(curve.model->coefficients[0], curve.a);
    put(curve.model->coefficients[1], curve.b);
    put("order", curve.order);
    put("cofactor", curve.cofactor);
    put("gx", curve.generator.x);
    put("gy", curve.generator.y);
    return parameters;
}

}  // namespace ecbench
