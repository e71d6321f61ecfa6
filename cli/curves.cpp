#include "cli/curves.hpp"

#include <deque>
#include <map>
#include <nlohmann/json.hpp>

#include "algos/reference/curve_check.hpp"
#include "algos/reference/integer.hpp"
#include "cli/text/input.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/names.hpp"

namespace ecbench {
namespace {

constexpr int kMaxDegree = 571;
constexpr std::size_t kMaxCurveFileBytes = std::size_t{1} << 20;

struct UserCurve {
    std::string name;
    std::filesystem::path file;
    Curve curve;
};

std::deque<UserCurve>& user_curves() {
    static std::deque<UserCurve> curves;
    return curves;
}

const Node& parameter(const Node& description, std::string_view key) {
    const Node* node = description.find(key);
    if (node == nullptr) description.where.fail("the curve lacks ", quote(key));
    return *node;
}

/// With a prime, the value may be negative.
Natural read_natural(const Node& node, const Natural* prime = nullptr) {
    std::string_view text = trim(node.scalar(quote(node.key)));
    // A longer one may have been rounded through a double.
    if (text.ends_with(".0") && text.size() < 18) text.remove_suffix(2);
    const bool negative = prime != nullptr && text.starts_with('-');
    mpz_class value =
        read_integer({node.kind, std::string(text.substr(negative ? 1 : 0)), node.key, {}, node.where},
                     BareDigits::kAlwaysDecimal);
    if (!fits_natural(value))
        node.where.fail(quote(node.key), " has ", bit_length(value), " bits, which is past the limit of ",
                        Natural::kBits);
    if (negative && value != 0) value = to_integer(*prime) - value;
    if (value < 0) node.where.fail(quote(node.key), " is out of range: it must be above -p");
    return to_natural(value);
}

BinaryModulus read_polynomial(const Node& list) {
    std::vector<int> exponents;
    for (const Node& item : list.one_or_more("\"poly\"")) {
        exponents.push_back(static_cast<int>(
            parse_count(item.where, "an exponent of \"poly\"", item.scalar("an exponent"), 0, kMaxDegree)));
    }
    std::ranges::sort(exponents, std::greater());
    if ((exponents.size() != 3 && exponents.size() != 5) || exponents.back() != 0 ||
        std::ranges::adjacent_find(exponents) != exponents.end()) {
        list.where.fail(
            "\"poly\" must list the exponents of a trinomial or a pentanomial, such as [233, 74, 0]");
    }
    BinaryModulus modulus{exponents.front()};
    std::copy(exponents.begin() + 1, exponents.end() - 1, modulus.taps.begin());
    return modulus;
}

Curve read_parameters(const Node& description) {
    constexpr std::array<std::string_view, 11> kKeys{"name", "description", "form",     "p",  "poly", "a",
                                                     "b",    "order",       "cofactor", "gx", "gy"};
    description.allow_only("a curve", kKeys);
    Curve curve{.name = "",
                .form = description.find("poly") != nullptr ? CurveForm::kBinary : CurveForm::kWeierstrass};
    if (const Node* form = description.find("form"))
        curve.form =
            static_cast<CurveForm>(find_name(form->where, "form", form->scalar("\"form\""), kCurveFormNames));
    const bool binary = curve.form == CurveForm::kBinary;
    const bool quartic = curve.form == CurveForm::kJacobiQuartic;
    for (const Node* foreign :
         {description.find(binary ? "p" : "poly"), quartic ? description.find("b") : nullptr}) {
        if (foreign != nullptr)
            foreign->where.fail("a ", kCurveFormNames.at(static_cast<int>(curve.form)), " curve takes no ",
                                quote(foreign->key));
    }
    if (binary)
        curve.modulus = read_polynomial(parameter(description, "poly"));
    else
        curve.p = read_natural(parameter(description, "p"));
    const Natural* prime = binary ? nullptr : &curve.p;
    curve.a = read_natural(parameter(description, "a"), prime);
    if (!quartic) curve.b = read_natural(parameter(description, "b"), prime);
    curve.generator = {read_natural(parameter(description, "gx")),
                       read_natural(parameter(description, "gy"))};
    curve.order = read_natural(parameter(description, "order"));
    const Node* cofactor = description.find("cofactor");
    curve.cofactor = cofactor != nullptr ? read_natural(*cofactor) : Natural{};
    if (cofactor != nullptr && curve.cofactor == Natural{}) cofactor->where.fail("the cofactor is 0");
    if (const CurveFault fault = check_curve(curve); !fault.cause.empty()) {
        const Node* node = description.find(fault.parameter);
        (node != nullptr ? node->where : description.where).fail(fault.cause);
    }
    return curve;
}

const Curve& read_curve_file(const Location& where, std::string_view name) {
    namespace fs = std::filesystem;
    // A sweep asks again for each of its cases.
    static std::map<std::pair<std::string, std::string>, const Curve*> known;
    const Curve*& curve = known[{where.source, std::string(name)}];
    if (curve != nullptr) return *curve;
    std::error_code ignored;
    const fs::path beside = fs::path(where.source).parent_path() / name;
    const fs::path file = where.line > 0 && fs::exists(beside, ignored) ? beside : fs::path(name);
    std::string text;
    try {
        text = read_text(file, kMaxCurveFileBytes);
    } catch (const UsageError& error) {
        where.fail(printable(error.what()));
    }
    curve = &read_curve(parse_document(text, {file, 1}), file);
    return *curve;
}

}  // namespace

const Curve* curve_named(std::string_view name) {
    for (const Curve& curve : built_in_curves()) {
        if (name == curve.name) return &curve;
    }
    for (const Curve& curve : built_in_curves()) {
        if (same_name(name, curve.name)) return &curve;
        for (const std::string_view alias : curve.aliases) {
            if (!alias.empty() && same_name(name, alias)) return &curve;
        }
    }
    for (const UserCurve& user : user_curves()) {
        if (same_name(name, user.name)) return &user.curve;
    }
    return nullptr;
}

bool names_curve_file(std::string_view name) {
    std::error_code ignored;
    return curve_named(name) == nullptr && (name.find_first_of("/.") != std::string_view::npos ||
                                            std::filesystem::is_regular_file(trim(name), ignored));
}

const Curve& find_curve(const Location& where, std::string_view name) {
    if (const Curve* curve = curve_named(name)) return *curve;
    if (names_curve_file(name)) return read_curve_file(where, trim(name));
    std::vector<std::string_view> names;
    for (const Curve& curve : built_in_curves()) names.push_back(curve.name);
    for (const UserCurve& user : user_curves()) names.emplace_back(user.name);
    try {
        fail_unknown(where, "curve", name, names);
    } catch (const UsageError& error) {
        throw UsageError(error.what(), " (any other curve is named by the path of its JSON file)");
    }
}

const Curve& read_curve(const Node& description, const std::filesystem::path& file) {
    const Curve curve = read_parameters(description);
    const Node* node = description.find("name");
    const std::string name(trim(node != nullptr ? node->scalar("\"name\"") : file.stem().string()));
    const Location& where = node != nullptr ? node->where : description.where;
    if (name.empty() || name.size() > 100 || printable(name) != name)
        where.fail("a curve's name is one line of up to 100 bytes; this one is ", quote(name));
    if (const Curve* other = curve_named(name)) {
        if (other->same_parameters(curve)) return *other;
        where.fail("the name ", quote(name), " belongs to ",
                   is_built_in(*other) ? concat("the built-in ", other->name)
                                       : concat("the curve in ", file_of(*other).string()),
                   ", which has other parameters; choose another");
    }
    UserCurve& user = user_curves().emplace_back(UserCurve{name, file, curve});
    user.curve.name = user.name;
    return user.curve;
}

Json curve_json(const Curve& curve) {
    Json json{{"name", curve.name}, {"form", kCurveFormNames.at(static_cast<int>(curve.form))}};
    const auto put = [&](const char* key, const Natural& value) { json[key] = hex_text(to_integer(value)); };
    if (curve.form == CurveForm::kBinary) {
        const auto& [degree, taps] = curve.modulus;
        json["poly"] = curve.modulus.is_trinomial() ? Json{degree, taps[0], 0}
                                                    : Json{degree, taps[0], taps[1], taps[2], 0};
    } else {
        put("p", curve.p);
    }
    put("a", curve.a);
    if (curve.form != CurveForm::kJacobiQuartic) put("b", curve.b);
    put("order", curve.order);
    put("cofactor", curve.cofactor);
    put("gx", curve.generator.x);
    put("gy", curve.generator.y);
    return json;
}

std::filesystem::path file_of(const Curve& curve) {
    for (const UserCurve& user : user_curves()) {
        if (&user.curve == &curve) return user.file;
    }
    return {};
}

bool is_built_in(const Curve& curve) {
    return std::ranges::any_of(built_in_curves(), [&](const Curve& known) { return &known == &curve; });
}

}  // namespace ecbench
