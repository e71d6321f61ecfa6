// Other programs' curve files, turned into ecbench's own description.
#include "algos/base/integer.hpp"
#include "algos/base/lists.hpp"
#include "cli/experiment/curve_file.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"
#include "cli/text/typed.hpp"

#if defined(ECBENCH_HAVE_OPENSSL) && __has_include(<openssl/decoder.h>)
#define ECBENCH_HAVE_DECODER
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>
#endif

namespace ecbench {
namespace {

constexpr std::size_t kMaxCurveFileBytes = std::size_t{1} << 20;

[[noreturn]] void fail_format(const Location& where) {
    where.fail(
        "this is none of the formats that are read: ecbench's JSON, which `ecbench curve P-256` shows; one "
        "entry of the std-curves database; or, with OpenSSL 3, EC parameters, a key or a certificate in PEM "
        "or DER");
}

Node text_member(const Location& where, std::string key, std::string text) {
    return {Node::Kind::kString, std::move(text), std::move(key), {}, where};
}

const Node& std_member(const Node& object, std::string_view key) {
    const Node* member = object.find(key);
    if (member == nullptr) object.where.fail("the entry of std-curves lacks {}", quote(key));
    return *member;
}

/// The exponents in a list of {"power", "coeff"}.
Node std_exponents(const Node& terms) {
    Node list{Node::Kind::kArray, "", "poly", {}, terms.where};
    for (const Node& term : terms.one_or_more("\"poly\"")) list.children.push_back(std_member(term, "power"));
    return list;
}

/// An element is {"raw"}, or in a binary field {"poly"}.
Node std_element(const Node& element, std::string key) {
    if (element.find("raw") != nullptr || element.find("poly") == nullptr)
        return text_member(element.where, std::move(key), std_member(element, "raw").scalar("\"raw\""));
    Natural value;
    for (const Node& power : std_exponents(*element.find("poly")).children)
        value.flip(static_cast<int>(
            parse_count(power.where, "an exponent", power.scalar("an exponent"), 0, Natural::kBits - 1)));
    return text_member(element.where, std::move(key), hex_text(to_integer(value)));
}

Node from_std_curves(const Node& entry) {
    const Node& field = std_member(entry, "field");
    const std::string& type = std_member(field, "type").scalar("\"type\"");
    const bool binary = same_name(type, "binary");
    if (!binary && !same_name(type, "prime"))
        field.where.fail("the field's type is {}, and ecbench has only prime and binary fields", quote(type));
    if (const Node* basis = field.find("basis"); basis != nullptr && !same_name(basis->text, "poly"))
        basis->where.fail("the field's basis is {}, and ecbench has only polynomial bases",
                          quote(basis->text));

    Node curve{.kind = Node::Kind::kObject, .where = entry.where};
    std::vector<Node>& members = curve.children;
    members.push_back(binary ? std_exponents(std_member(field, "poly")) : std_member(field, "p"));
    const Node& form = std_member(entry, "form");
    if (!same_name(form.text, "weierstrass"))
        members.push_back(
            text_member(form.where, "form", same_name(form.text, "TwistedEdwards") ? "edwards" : form.text));
    for (const Node& coefficient : std_member(entry, "params").members("\"params\"")) {
        Node& member = members.emplace_back(std_element(coefficient, coefficient.key));
        // Its untwisted Edwards curves are x² + y² = c²(1 + dx²y²).
        if (member.key != "c") continue;
        if (read_integer(member, BareDigits::kUsuallyDecimal) != 1)
            member.where.fail("an Edwards curve must have c = 1");
        member.key = "a";
    }
    const Node& generator = std_member(entry, "generator");
    members.push_back(std_element(std_member(generator, "x"), "gx"));
    members.push_back(std_element(std_member(generator, "y"), "gy"));
    for (const std::string_view key : {"name", "order", "cofactor"}) {
        if (const Node* member = entry.find(key)) members.push_back(*member);
    }
    return curve;
}

#if defined(ECBENCH_HAVE_DECODER)

template <auto Free, class T>
auto owned_until(T* object) {
    return std::unique_ptr<T, decltype(Free)>(object, Free);
}

/// 0 if the key lacks it.
mpz_class key_number(const EVP_PKEY* key, const char* name) {
    BIGNUM* number = nullptr;
    if (EVP_PKEY_get_bn_param(key, name, &number) != 1) return 0;
    std::vector<Word> words(words_for(BN_num_bits(number)));
    BN_bn2lebinpad(number, reinterpret_cast<unsigned char*>(words.data()),
                   static_cast<int>(words.size() * sizeof(Word)));
    BN_free(number);
    return to_integer(words);
}

using OpenSslKey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

/// Of parameters, a key or a certificate in DER. Null if it is none of them.
OpenSslKey decoded_key(std::string_view der) {
    const auto* data = reinterpret_cast<const unsigned char*>(der.data());
    const auto* start = data;
    if (const auto certificate = owned_until<X509_free>(d2i_X509(nullptr, &start, std::ssize(der))))
        return {X509_get_pubkey(certificate.get()), EVP_PKEY_free};
    EVP_PKEY* key = nullptr;
    const auto decoder = owned_until<OSSL_DECODER_CTX_free>(
        OSSL_DECODER_CTX_new_for_pkey(&key, nullptr, nullptr, nullptr, 0, nullptr, nullptr));
    std::size_t size = der.size();
    if (decoder) OSSL_DECODER_from_data(decoder.get(), &data, &size);
    return {key, EVP_PKEY_free};
}

/// The blocks of a PEM file in DER, with the certificates last, since those may be of the key's issuers.
/// Without any, the whole file.
std::vector<std::string> der_blocks(std::string_view bytes) {
    const auto stream = owned_until<BIO_free>(BIO_new_mem_buf(bytes.data(), static_cast<int>(bytes.size())));
    std::array<std::vector<std::string>, 2> keys_and_certificates;
    char* name = nullptr;
    char* header = nullptr;
    unsigned char* data = nullptr;
    for (long size = 0; PEM_read_bio(stream.get(), &name, &header, &data, &size) == 1;) {
        keys_and_certificates.at(std::string_view(name).ends_with("CERTIFICATE") ? 1 : 0)
            .emplace_back(data, data + size);
        for (void* part : std::array<void*, 3>{name, header, data}) OPENSSL_free(part);
    }
    auto& [blocks, certificates] = keys_and_certificates;
    append(blocks, certificates);
    return blocks.empty() ? std::vector{std::string(bytes)} : blocks;
}

/// The curve that a key is on. It is named after the built-in curve that it is, if any.
std::optional<Node> curve_of_key(const Location& where, const OpenSslKey& key) {
    // The keys of RFC 8410 have only a name.
    for (const auto& [type, name] : {std::pair{"X25519", "Curve25519"},
                                     {"X448", "Curve448"},
                                     {"ED25519", "Ed25519"},
                                     {"ED448", "Ed448"}}) {
        if (key && EVP_PKEY_is_a(key.get(), type) == 1)
            return parse_document(archived(parameters_of(*find_in(built_in_curves(), name, &Curve::name))),
                                  where);
    }
    std::size_t size = 0;
    std::vector<unsigned char> generator(1024);
    const bool is_curve =
        key && EVP_PKEY_get_octet_string_param(key.get(), OSSL_PKEY_PARAM_EC_GENERATOR, generator.data(),
                                               generator.size(), &size) == 1;
    if (!is_curve) return std::nullopt;
    generator.resize(size);

    Node curve{.kind = Node::Kind::kObject, .where = where};
    curve.children.push_back(
        text_member(where, "generator", fmt::format("{:02x}", fmt::join(generator, ""))));
    for (const char* name : {OSSL_PKEY_PARAM_EC_A, OSSL_PKEY_PARAM_EC_B, OSSL_PKEY_PARAM_EC_ORDER})
        curve.children.push_back(text_member(where, name, hex_text(key_number(key.get(), name))));
    if (const mpz_class cofactor = key_number(key.get(), OSSL_PKEY_PARAM_EC_COFACTOR); cofactor != 0)
        curve.children.push_back(text_member(where, "cofactor", hex_text(cofactor)));

    const mpz_class p = key_number(key.get(), OSSL_PKEY_PARAM_EC_P);
    std::array<char, 64> type{};
    EVP_PKEY_get_utf8_string_param(key.get(), OSSL_PKEY_PARAM_EC_FIELD_TYPE, type.data(), type.size(),
                                   nullptr);
    Node field = text_member(where, "p", hex_text(p));
    if (std::string_view(type.data()) == SN_X9_62_characteristic_two_field) {
        field = {Node::Kind::kArray, "", "poly", {}, where};
        for (int i = 0; i < bit_length(p); ++i) {
            if (mpz_tstbit(p.get_mpz_t(), i) != 0)
                field.children.push_back(text_member(where, "", std::to_string(i)));
        }
    }
    curve.children.push_back(field);
    if (const Curve* twin = built_in_twin(described_curve(curve)))
        curve.children.push_back(text_member(where, "name", std::string(twin->name)));
    return curve;
}

std::optional<Node> from_openssl(const Location& where, std::string_view bytes) {
    for (const std::string& der : der_blocks(bytes)) {
        std::optional<Node> curve = curve_of_key(where, decoded_key(der));
        ERR_clear_error();
        if (curve) return curve;
    }
    return std::nullopt;
}

#else

std::optional<Node> from_openssl(const Location& /*where*/, std::string_view /*bytes*/) {
    return std::nullopt;
}

#endif

}  // namespace

Node read_curve_description(const Location& where, const std::filesystem::path& file) {
    std::string text;
    try {
        text = read_text(file, kMaxCurveFileBytes);
    } catch (const UsageError& error) {
        where.fail(printable(error.what()));
    }
    const Location whole{file};
    const std::size_t start = text.find_first_not_of(" \t\n");
    const bool is_pem = ("\n" + text).find("\n-----BEGIN") != std::string::npos;
    if (!is_pem && start != std::string::npos &&
        std::string_view("{/#").find(text[start]) != std::string_view::npos) {
        Node document = parse_document(text, {file, 1});
        if (document.find("params") != nullptr) return from_std_curves(document);
        if (document.find("curves") != nullptr)
            whole.fail("this is a list of curves; save one entry of it as a file");
        if (document.find("field") != nullptr) fail_format(whole);
        return document;
    }
    // DER is no text, so it is read once more.
    if (!is_pem && std::filesystem::is_regular_file(file)) text = read_bytes(file);
    if (std::optional<Node> curve = from_openssl(whole, text)) return std::move(*curve);
    if (is_pem)
        whole.fail(
            "no EC parameters can be decoded from this PEM: it holds something else or is unsound, or "
            "ecbench was built without OpenSSL 3");
    fail_format(whole);
}

}  // namespace ecbench
