// ecdh, and the signatures on curves. The secrets are the private key and the nonce.
#include "algos/base/integer.hpp"
#include "algos/inputs/requests.hpp"
#include "cli/operations/point_operation.hpp"
#include "cli/operations/scheme_operation.hpp"
#include "cli/text/bytes.hpp"

namespace ecbench {
namespace {

/// The keys that a line must have.
std::vector<std::string_view> scheme_keys(Operation operation) {
    switch (operation) {
        case Operation::kEcdh:
            return {"private", "public"};
        case Operation::kEcdsaSign:
            return {"private", "digest"};
        case Operation::kEcdsaVerify:
            return {"public", "digest", "signature"};
        case Operation::kEddsaSign:
            return {"private", "message"};
        default:
            return {"public", "message", "signature"};
    }
}

class CurveScheme : public SchemeOperation {
public:
    explicit CurveScheme(const Shape& shape)
        : operation_(shape.task.operation), curve_(*shape.task.curve), standards_(curve_) {}

    std::vector<Input> random(Word seed, std::size_t count) const {
        Random random(seed, curve_.name);
        std::vector<Input> inputs;
        while (inputs.size() < count) inputs.push_back(random_request(standards_, operation_, random));
        return inputs;
    }

    std::vector<Problem<Input, Output>> edge_cases() const {
        return unsolved(edge_requests(standards_, operation_));
    }

    Output reference(const Input& input) const {
        switch (operation_) {
            case Operation::kEcdh:
                return standards_.ecdh(input);
            case Operation::kEcdsaSign:
                return input.nonce ? standards_.ecdsa_sign(input) : Output{};
            case Operation::kEcdsaVerify:
                return {.accepted = standards_.ecdsa_verify(input) ? 1U : 0U};
            case Operation::kEddsaSign:
                return standards_.eddsa_sign(input);
            default:
                return {.accepted = standards_.schnorr_verify(input) ? 1U : 0U};
        }
    }

    std::string mismatch(const Input& input, const Output& output, const Output& expected) const {
        if (output == expected && (operation_ != Operation::kEcdsaSign || input.nonce)) return "";
        if (operation_ == Operation::kEcdsaSign && !input.is_unusual) {
            if (output.accepted == 1 && standards_.is_ecdsa_signature(input, output.bytes)) return "";
            return fmt::format("{} gave {}, which does not verify", text_of_request(input),
                               text_of_reply(output));
        }
        return fmt::format("{} gave {}, not {}", text_of_request(input), text_of_reply(output),
                           text_of_reply(expected));
    }

    Batch batch(std::span<const Input* const> inputs, std::span<Output> outputs) const {
        const std::size_t length = operation_ == Operation::kEcdh ? field_bytes(curve_)
                                   : verifies()                   ? 0
                                                                  : signature_bytes();
        return batch_with(inputs, outputs, [length](const Input&) { return length; });
    }

    std::variant<Input, Output> read(const Node& line, BareDigits /*bare*/) const {
        std::vector<std::string_view> keys = scheme_keys(operation_);
        for (const std::string_view key : keys) member(line, key);
        if (operation_ == Operation::kEcdsaSign) keys.emplace_back("nonce");
        if (curve_.model == &kEdwards && curve_.field.bits() == 448) keys.emplace_back("context");
        line.allow_only(fmt::format("a line of {}", name_of(operation_)), keys);
        Request request{.public_key = bytes_in(line, "public"),
                        .message = bytes_in(line, is_ecdsa() ? "digest" : "message"),
                        .signature = bytes_in(line, "signature"),
                        .context = bytes_in(line, "context")};
        request.is_unusual = !request.context.empty();
        if (request.context.size() > 255) line.where.fail("a context has at most 255 bytes");
        if (verifies()) return is_well_formed(request) ? std::variant<Input, Output>(request) : Output{};
        request.secret = is_sec1() ? scalar_in(line, "private") : little_endian(of_length(line, "private"));
        if (line.find("nonce") != nullptr) {
            request.nonce = scalar_in(line, "nonce");
            request.is_unusual = true;
        }
        if (operation_ == Operation::kEddsaSign) return with_eddsa_key(standards_, request);
        if (operation_ == Operation::kEcdh && !is_sec1()) of_length(line, "public");
        if (operation_ == Operation::kEcdh && is_sec1() && !has_sec1_form(request.public_key))
            line.where.fail("\"public\" is no key of SEC 1: that is 02 or 03 and {} bytes, or 04 and {}",
                            field_bytes(curve_), 2 * field_bytes(curve_));
        return request;
    }

    Answer answer(const Output& output) const {
        if (verifies()) return {{"valid", {Value::Kind::kLiteral, output.accepted == 1 ? "true" : "false"}}};
        if (output.accepted == 1)
            return {{operation_ == Operation::kEcdh ? "shared" : "signature",
                     Value::of(bytes_text(output.bytes))}};
        return {
            {"error", Value::of(operation_ == Operation::kEcdh
                                    ? fmt::format("\"public\" is no point of the prime-order subgroup of {}",
                                                  curve_.name)
                                    : "this nonce makes r or s 0")}};
    }

    static std::vector<std::span<Word>> secrets_of(Input& input) {
        if (input.nonce) return {input.secret.words, input.nonce->words};
        return {input.secret.words};
    }

    /// A library draws its own nonce.
    Input with_secret(Input input, Secret kind, Random& random) const {
        input.secret = secret_scalar(curve_, kind, random);
        if (operation_ == Operation::kEcdsaSign) input.nonce = secret_scalar(curve_, kind, random);
        return operation_ == Operation::kEddsaSign ? with_eddsa_key(standards_, input) : input;
    }

private:
    bool verifies() const { return !info_of(operation_).has_secret; }
    bool is_ecdsa() const {
        return operation_ == Operation::kEcdsaSign || operation_ == Operation::kEcdsaVerify;
    }
    bool is_sec1() const {
        return is_ecdsa() || (operation_ == Operation::kEcdh && curve_.model != &kMontgomeryCurve);
    }
    std::size_t signature_bytes() const {
        return 2 * (is_ecdsa() ? order_bytes(curve_) : half_signature_bytes(curve_));
    }

    /// Empty if the line lacks it.
    static Bytes bytes_in(const Node& line, std::string_view key) {
        const Node* node = line.find(key);
        if (node == nullptr) return {};
        if (node->kind != Node::Kind::kString)
            node->where.fail("{} is a string of bytes; write it in hexadecimal, in quotes", quote(key));
        return parse_bytes(node->where, quote(key), node->text);
    }

    /// For RFC 7748 and RFC 8032.
    Bytes of_length(const Node& line, std::string_view key) const {
        Bytes bytes = bytes_in(line, key);
        if (const std::size_t length = half_signature_bytes(curve_); bytes.size() != length)
            line.where.fail("{} has {}, and on {} a key has {}", quote(key), counted(bytes.size(), "byte"),
                            curve_.name, length);
        return bytes;
    }

    Natural scalar_in(const Node& line, std::string_view key) const {
        const Node& node = member(line, key);
        const mpz_class n = node.kind == Node::Kind::kString ? read_integer(node, BareDigits::kHexadecimal)
                                                             : integer_of(bytes_in(line, key));
        if (n == 0 || n >= standards_.order())
            line.where.fail("{} must be from 1 to one less than the order of {}", quote(key), curve_.name);
        return to_natural(n);
    }

    bool has_sec1_form(ByteSpan key) const {
        return !key.empty() && key[0] >= 2 && key[0] <= 4 &&
               key.size() == 1 + (key[0] == 4 ? 2 : 1) * field_bytes(curve_);
    }

    /// It also takes a signature out of DER, unless that has just the length of r and s.
    bool is_well_formed(Request& request) const {
        if (is_ecdsa() && request.signature.size() != signature_bytes())
            request.signature = signature_from_der(request.signature, order_bytes(curve_)).value_or(Bytes());
        return request.signature.size() == signature_bytes() &&
               (is_ecdsa() ? has_sec1_form(request.public_key)
                           : request.public_key.size() == half_signature_bytes(curve_));
    }

    /// As a line of `compute`.
    std::string text_of_request(const Input& input) const {
        const auto scalar = [&](const Natural& n) {
            return is_sec1() ? bytes_text(bytes_of(to_integer(n), order_bytes(curve_)))
                             : bytes_text(low_bytes(n, half_signature_bytes(curve_)));
        };
        Json line;
        for (const std::string_view key : scheme_keys(operation_)) {
            line[std::string(key)] = key == "private" ? scalar(input.secret)
                                                      : bytes_text(key == "public"      ? input.public_key
                                                                   : key == "signature" ? input.signature
                                                                                        : input.message);
        }
        if (input.nonce && !verifies()) line["nonce"] = scalar(*input.nonce);
        if (!input.context.empty()) line["context"] = bytes_text(input.context);
        return json_text(line);
    }

    std::string text_of_reply(const Output& output) const {
        if (output.accepted > 1) return "nothing";
        if (verifies()) return output.accepted == 1 ? "valid" : "invalid";
        return output.accepted == 1 ? bytes_text(output.bytes) : "a refusal";
    }

    Operation operation_;
    const Curve& curve_;
    Standards standards_;
};

}  // namespace

Description describe_curve_scheme(Operation operation) {
    return describe<CurveScheme>({.line_keys = scheme_keys(operation)});
}

}  // namespace ecbench
