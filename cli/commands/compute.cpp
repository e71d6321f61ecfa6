#include <iostream>

#include "cli/commands/execute.hpp"
#include "cli/commands/one_case.hpp"
#include "cli/compute/questions.hpp"
#include "cli/text/input.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// Collects lines, and answers them in order with as few calls as it can.
class Answerer {
public:
    Answerer(Case& spec, bool hex)
        : threaded_(spec.threads() > 1),
          capacity_(std::clamp(spec.batch, 256, 16384)),
          questions_(spec.curve != nullptr ? scalar_questions(spec, hex) : modular_questions(spec, hex)) {}

    /// Returns whether the line could be read.
    bool take(const std::string& line, const Location& where) {
        bool understood = true;
        try {
            if (line.size() > LineReader::kMaxLineBytes)
                where.fail("the line is past the limit of ", LineReader::kMaxLineBytes >> 20, " MiB");
            answers_.push_back(questions_->ask(parse_document(line, where)));
        } catch (const UsageError& error) {
            answers_.emplace_back(concat(R"({"error": )", json_text(error.what()), "}"));
            understood = false;
        }
        bytes_ += line.size();
        if (answers_.size() == capacity_ || bytes_ > LineReader::kMaxLineBytes) flush();
        return understood;
    }

    void flush() {
        std::vector<std::string> computed;
        if (std::find(answers_.begin(), answers_.end(), std::nullopt) != answers_.end()) {
            std::optional<ScopedPin> pin;
            if (threaded_) pin.emplace();
            computed = questions_->answer();
        }
        auto next = computed.begin();
        for (const std::optional<std::string>& answer : answers_)
            std::cout << (answer ? *answer : *next++) << "\n";
        std::cout.flush();
        answers_.clear();
        bytes_ = 0;
    }

private:
    bool threaded_;
    std::size_t capacity_;
    std::unique_ptr<Questions> questions_;
    std::vector<std::optional<std::string>> answers_;  ///< None for each line that questions_ has kept.
    std::size_t bytes_ = 0;                            ///< Of those lines.
};

Case computed_case(const CaseArguments& cases, const std::vector<std::string>& sets,
                   const Registry& registry) {
    Experiment experiment = experiment_from(cases, registry);
    const Location flag{"--set"};
    for (const std::string& assignment : sets) {
        const auto [key, value] = split_assignment(flag, assignment);
        if (const std::string_view name = find_key(flag, key, registry); name == "bits" || name == "shared")
            flag.fail(name, " is for the inputs that run makes; compute takes each line's own modulus");
        experiment.override_axis(make_axis(flag, key, value, registry));
    }
    experiment.defaults = {make_axis(flag, "batch", std::to_string(Case::kMaxWorkers), registry),
                           make_axis(flag, "bits", std::to_string(Case::kUsualBits), registry)};
    Case spec = only_case("compute", experiment, registry);
    spec.bits = kAnyBits;
    spec.resolve();
    require_runnable_as_given(spec);
    return spec;
}

}  // namespace

int compute_command(const CaseArguments& cases, const std::vector<std::string>& sets, bool hex,
                    const std::string& file, const Registry& registry) {
    Case spec = computed_case(cases, sets, registry);
    LineReader reader(file);
    Answerer answerer(spec, hex);
    int status = kSuccess;
    while (const auto line = reader.next()) {
        if (!trim(*line).empty() && !answerer.take(*line, {"", reader.line()})) status = kWrongOrFailed;
        // Whoever writes the next line may be waiting for this answer.
        if (reader.may_block()) answerer.flush();
    }
    answerer.flush();
    return status;
}

}  // namespace ecbench
