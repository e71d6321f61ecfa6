#include "cli/verify/scheme_vectors.hpp"

#include <algorithm>
#include <cctype>

#include "algos/inputs/standards.hpp"
#include "algos/schemes/hash.hpp"
#include "algos/schemes/standards.hpp"
#include "cli/experiment/curves.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

void add_vector(Vectors& vectors, Operation operation, const Curve& curve, const VectorEntry& entry,
                const Pairs<Bytes>& members, const Answer& answer) {
    Json line;
    for (const auto& [key, bytes] : members) line[key] = bytes_text(bytes);
    vectors.all.push_back({{operation, &curve}, json_text(line), answer, entry.where});
}

Answer verdict(bool is_valid) {
    return {{"valid", {Value::Kind::kLiteral, is_valid ? "true" : "false"}}};
}

Answer with_bytes(const std::string& key, ByteSpan bytes) {
    return {{key, Value::of(bytes_text(bytes))}};
}

/// A number that is too long keeps its length, which makes the whole malformed.
Bytes padded(const mpz_class& n, std::size_t length) {
    return bytes_of(n, std::max(length, bytes_for(bit_length(n))));
}

Bytes sec1_key_in(const VectorEntry& entry, const Curve& curve, const std::string& name) {
    return concatenated(concatenated({4}, padded(entry.integer(name + "x"), field_bytes(curve))),
                        padded(entry.integer(name + "y"), field_bytes(curve)));
}

const Curve& curve_by_length(const VectorEntry& entry, std::string_view key,
                             std::array<std::string_view, 2> names) {
    for (const std::string_view name : names) {
        if (const Curve* curve = curve_named(name); half_signature_bytes(*curve) == entry.bytes(key).size())
            return *curve;
    }
    entry.where.fail("{} has the length of neither {} nor {}", key, names[0], names[1]);
}

/// Tells a damaged row from a title or a header.
bool holds_a_key(std::string_view text) {
    constexpr int kDigits = 64;
    const auto is_digit = [](unsigned char c, bool) { return std::isxdigit(c) != 0; };
    return std::search_n(text.begin(), text.end(), kDigits, true, is_digit) != text.end();
}

}  // namespace

void add_ecdsa_entry(Vectors& vectors, const Curve& curve, const VectorEntry& entry, std::string hash) {
    Bytes digest = entry.bytes("Msg");
    if (!hash.empty()) {
        // OpenSSL writes SHA-512/224 as SHA512-224, and SHA3-256 as NIST does.
        if (hash.starts_with("SHA-")) hash.erase(3, 1);
        std::ranges::replace(hash, '/', '-');
        Hash function(hash);
        const ByteSpan own = function.add(digest).finish();
        digest.assign(own.begin(), own.end());
    }
    const std::size_t length = order_bytes(curve);
    const Bytes signature =
        concatenated(padded(entry.integer("R"), length), padded(entry.integer("S"), length));
    add_vector(vectors, Operation::kEcdsaVerify, curve, entry,
               {{"public", sec1_key_in(entry, curve, "Q")}, {"digest", digest}, {"signature", signature}},
               verdict(!entry.has("Result") || entry.text("Result").starts_with('P')));
    if (entry.has("d") && entry.has("k"))
        add_vector(vectors, Operation::kEcdsaSign, curve, entry,
                   {{"private", padded(entry.integer("d"), length)},
                    {"digest", digest},
                    {"nonce", padded(entry.integer("k"), length)}},
                   with_bytes("signature", signature));
}

void add_ecdh_entry(Vectors& vectors, const Curve& curve, const VectorEntry& entry) {
    const mpz_class secret = entry.integer("dIUT") * to_integer(curve.cofactor) % to_integer(curve.order);
    add_vector(vectors, Operation::kEcdh, curve, entry,
               {{"private", padded(secret, 1)}, {"public", sec1_key_in(entry, curve, "QCAVS")}},
               with_bytes("shared", padded(entry.integer("ZIUT"), field_bytes(curve))));
}

bool add_rfc_entry(Vectors& vectors, const VectorEntry& entry) {
    if (entry.has("INPUT_SCALAR")) {
        add_vector(vectors, Operation::kEcdh, curve_by_length(entry, "INPUT_U", {"Curve25519", "Curve448"}),
                   entry, {{"private", entry.bytes("INPUT_SCALAR")}, {"public", entry.bytes("INPUT_U")}},
                   with_bytes("shared", entry.bytes("OUTPUT_U")));
        return true;
    }
    if (!entry.has("SECRET")) return false;
    const Curve& curve = curve_by_length(entry, "PUBLIC", {"Ed25519", "Ed448"});
    Pairs<Bytes> signing{{"message", entry.bytes("MESSAGE")}};
    if (entry.has("CONTEXT")) signing.emplace_back("context", entry.bytes("CONTEXT"));
    Pairs<Bytes> verifying = signing;
    signing.emplace_back("private", entry.bytes("SECRET"));
    append(verifying, {{"public", entry.bytes("PUBLIC")}, {"signature", entry.bytes("SIGNATURE")}});
    add_vector(vectors, Operation::kEddsaSign, curve, entry, signing,
               with_bytes("signature", entry.bytes("SIGNATURE")));
    add_vector(vectors, Operation::kEddsaVerify, curve, entry, verifying, verdict(true));
    return true;
}

bool add_signature_row(Vectors& vectors, std::string_view line, const Location& where) {
    // The seed with the key, the key, the message, and the signature with the message.
    if (const auto fields = split(line, ':'); fields.size() >= 4 && fields[0].size() == 128)
        return add_rfc_entry(vectors, {{{"SECRET", fields[0].substr(0, 64)},
                                        {"PUBLIC", fields[1]},
                                        {"MESSAGE", fields[2]},
                                        {"SIGNATURE", fields[3].substr(0, 128)}},
                                       where});
    const std::size_t separator = line.find_first_of(",;\t");
    std::vector<std::string> fields =
        split(line, separator != std::string_view::npos ? line[separator] : ',');
    for (std::string& field : fields) std::erase(field, '"');
    if (fields.size() < 7 || (!same_name(fields[6], "true") && !same_name(fields[6], "false"))) {
        if (!holds_a_key(line.substr(0, line.find('=')))) return false;
        where.fail(
            "expected a row of Ed25519's sign.input, or BIP 340's columns: index, secret key, public key, "
            "aux_rand, message, signature, and TRUE or FALSE");
    }
    const VectorEntry entry{{{"public key", fields[2]}, {"message", fields[4]}, {"signature", fields[5]}},
                            where};
    add_vector(vectors, Operation::kSchnorrVerify, *curve_named("secp256k1"), entry,
               {{"public", entry.bytes("public key")},
                {"message", entry.bytes("message")},
                {"signature", entry.bytes("signature")}},
               verdict(same_name(fields[6], "true")));
    return true;
}

}  // namespace ecbench
