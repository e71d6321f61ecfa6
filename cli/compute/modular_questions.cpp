#include "algos/reference/modular.hpp"
#include "cli/compute/questions.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

using LineKeys = std::array<std::string_view, 3>;
constexpr LineKeys kPowerKeys{"base", "exponent", "modulus"};
constexpr LineKeys kProductKeys{"a", "b", "modulus"};

class ModularQuestions final : public Questions {
public:
    ModularQuestions(Case& spec, BareDigits bare)
        : algorithm_(*spec.algorithm),
          operation_(spec.operation),
          bare_(bare),
          engine_(prepare_workers(algorithm_, spec.task(), spec.settings, spec.workers)) {}

    std::optional<std::string> ask(const Node& line) override {
        const bool power = operation_ == Operation::kModExp;
        const LineKeys& keys = power ? kPowerKeys : kProductKeys;
        require_operation(line, power);
        line.allow_only("a line", keys);
        std::array<mpz_class, 3> values;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const Node* member = line.find(keys.at(i));
            if (member == nullptr) line.where.fail(quote(keys.at(i)), " is missing");
            values.at(i) = read_integer(*member, bare_);
        }
        ModularInput input(operation_, modulus(line.where, values[2]), values[0], values[1]);
        std::string objection = algorithm_.size_objection(input.modulus->bits(), input.b_bits);
        if (objection.empty()) objection = engine_->objection(*input.modulus);
        if (!objection.empty()) line.where.fail(objection);
        inputs_.push_back(std::move(input));
        return std::nullopt;
    }

    std::vector<std::string> answer() override {
        std::vector<std::string> answers;
        for (const std::vector<Word>& result : compute_all(*engine_, inputs_))
            answers.push_back(concat(R"({"result": ")", hex_text(to_integer(result)), R"("})"));
        inputs_.clear();
        return answers;
    }

private:
    /// Names the flag that a line for another operation needs.
    void require_operation(const Node& line, bool power) const {
        const auto has = [&](const LineKeys& keys) {
            return line.find(keys[0]) != nullptr && line.find(keys[1]) != nullptr;
        };
        if (line.kind != Node::Kind::kObject) return;
        if (has(power ? kProductKeys : kPowerKeys)) {
            line.where.fail("this is a line for ", power ? "mod-mul" : "mod-exp", "; pass --operation ",
                            power ? "mod-mul" : "mod-exp");
        }
        if (line.find("k") != nullptr && algorithm_.works_on_curves())
            line.where.fail("this is a line for scalar-mul; name a curve with --curve");
    }

    /// Lines in a row with one modulus share its set-up.
    std::shared_ptr<Modulus> modulus(const Location& where, const mpz_class& m) {
        require_modulus(where, m);
        if (m != last_value_) last_ = make_modulus(last_value_ = m);
        return last_;
    }

    const Algorithm& algorithm_;
    Operation operation_;
    BareDigits bare_;
    std::unique_ptr<ModularEngine> engine_;
    std::vector<ModularInput> inputs_;
    mpz_class last_value_;
    std::shared_ptr<Modulus> last_;
};

}  // namespace

std::unique_ptr<Questions> modular_questions(Case& spec, BareDigits bare) {
    return std::make_unique<ModularQuestions>(spec, bare);
}

}  // namespace ecbench
