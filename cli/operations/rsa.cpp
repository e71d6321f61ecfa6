// rsa-private and rsa-public. The secrets are the input and the private exponents.
#include "algos/inputs/rsa.hpp"

#include "algos/base/integer.hpp"
#include "algos/inputs/standards.hpp"
#include "cli/operations/scheme_operation.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

std::vector<std::string_view> rsa_keys(Operation operation) {
    if (operation == Operation::kRsaPrivate) return {"p", "q", "d", "input"};
    return {"modulus", "exponent", "input"};
}

class Rsa : public SchemeOperation {
public:
    explicit Rsa(const Shape& shape) : operation_(shape.task.operation), bits_(shape.task.bits) {}

    /// The inputs for warming up have the complement of the seed, and the same key.
    std::vector<Input> random(Word seed, std::size_t count) {
        Random random(seed, "RSA inputs");
        const std::shared_ptr<RsaKey>& key = key_for(std::min(seed, ~seed));
        std::vector<Input> inputs;
        while (inputs.size() < count) inputs.push_back(rsa_request(key, random_below_modulus(*key, random)));
        return inputs;
    }

    std::vector<Problem<Input, Output>> edge_cases() {
        return unsolved(rsa_edge_requests(key_for(1), bits_ == kAnyBits));
    }

    Output reference(const Input& input) const { return rsa_reference(operation_, input); }

    std::string mismatch(const Input& input, const Output& output, const Output& expected) const {
        if (output == expected) return "";
        return fmt::format("{} of {} modulo {} gave {}, not {}", name_of(operation_),
                           hex_text(integer_of(input.message)),
                           hex_text(to_integer(input.key->modulus->words())),
                           output.accepted == 1 ? hex_text(integer_of(output.bytes)) : "no result",
                           hex_text(integer_of(expected.bytes)));
    }

    static Batch batch(std::span<const Input* const> inputs, std::span<Output> outputs) {
        return batch_with(inputs, outputs, [](const Input& input) { return input.message.size(); });
    }

    std::variant<Input, Output> read(const Node& line, BareDigits bare) {
        const std::vector<std::string_view> keys = rsa_keys(operation_);
        line.allow_only(fmt::format("a line of {}", name_of(operation_)), keys);
        std::vector<mpz_class> numbers =
            mapped(keys, [&](std::string_view key) { return read_integer(member(line, key), bare); });
        const mpz_class input = numbers.back();
        numbers.pop_back();
        // Lines in a row with one key share its set-up.
        if (numbers != last_numbers_) last_key_ = key_of(line.where, numbers);
        last_numbers_ = numbers;
        if (input >= to_integer(last_key_->modulus->words()))
            line.where.fail("the input must be below the modulus");
        return rsa_request(last_key_, input);
    }

    static Answer answer(const Output& output) {
        if (output.accepted != 1)
            return {{"error", Value::of("the result failed its check with the public exponent")}};
        return {{"result", Value::of(hex_text(integer_of(output.bytes)))}};
    }

    /// The input is in whole words only by chance, and its last bytes are left out.
    static std::vector<std::span<Word>> secrets_of(Input& input) {
        RsaKey& key = *input.key;
        return {key.halves[0].exponent,
                key.halves[1].exponent,
                key.q_inverse,
                {reinterpret_cast<Word*>(input.message.data()), input.message.size() / sizeof(Word)}};
    }

    /// The key stays, since another would differ in its public exponent or its place in the caches.
    static Input with_secret(const Input& known, Secret kind, Random& random) {
        const mpz_class top = mpz_class(1) << (known.key->modulus->bits() - 1);
        const std::array<mpz_class, 4> inputs{random_below_modulus(*known.key, random), top + 1, top - 1,
                                              top / 3};
        return rsa_request(known.key, inputs.at(static_cast<std::size_t>(kind)));
    }

private:
    const std::shared_ptr<RsaKey>& key_for(Word seed) {
        std::shared_ptr<RsaKey>& key = random_keys_[seed];
        if (!key) key = random_rsa_key(bits_ != kAnyBits ? bits_ : 1024, seed);
        return key;
    }

    std::shared_ptr<RsaKey> key_of(const Location& where, const std::vector<mpz_class>& numbers) const {
        if (operation_ == Operation::kRsaPublic) {
            require_modulus(where, numbers[0]);
            return rsa_public_key(numbers[0], numbers[1]);
        }
        const mpz_class& p = numbers[0];
        const mpz_class& q = numbers[1];
        if (p % 2 != 0 && q % 2 != 0 && p * q != 1) require_modulus(where, p * q);
        for (const auto& [name, prime] : {std::pair{'p', &p}, {'q', &q}}) {
            if (*prime % 2 == 0 || mpz_probab_prime_p(prime->get_mpz_t(), 1) == 0)
                where.fail("{} is not an odd prime", name);
        }
        if (p == q) where.fail("p and q are equal");
        std::shared_ptr<RsaKey> key = rsa_private_key(p, q, numbers[2]);
        if (!key)
            where.fail("d is no private exponent for p and q: it has a factor in common with p - 1 or q - 1");
        return key;
    }

    Operation operation_;
    int bits_;
    std::map<Word, std::shared_ptr<RsaKey>> random_keys_;
    std::vector<mpz_class> last_numbers_;
    std::shared_ptr<RsaKey> last_key_;
};

}  // namespace

Description describe_rsa(Operation operation) {
    return describe<Rsa>({.line_keys = rsa_keys(operation)});
}

}  // namespace ecbench
