#include <iostream>

#include "cli/commands/execute.hpp"
#include "cli/commands/one_case.hpp"
#include "cli/compute/questions.hpp"
#include "cli/sandbox.hpp"
#include "cli/text/input.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// Collects lines, and answers them in order with as few calls as it can.
class Answerer {
public:
    Answerer(Case& spec, BareDigits bare)
        : threaded_(spec.threads() > 1),
          capacity_(std::clamp(spec.batch, 256, 16384)),
          questions_(spec.curve != nullptr ? scalar_questions(spec, bare) : modular_questions(spec, bare)) {}

    /// Returns whether the line could be read.
    bool take(const std::string& line, const Location& where) {
        bool understood = true;
        try {
            require_short_line(where, line);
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
            const Sandbox::Step step(++calls_);  // Each has the whole time limit.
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
    int calls_ = 0;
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

int answer_lines(Case& spec, BareDigits bare, const std::string& file) {
    LineReader reader(file);
    std::optional<Answerer> answerer;
    {
        const Sandbox::Step step(0);
        answerer.emplace(spec, bare);
    }
    int status = kSuccess;
    while (const auto line = reader.next()) {
        if (!trim(*line).empty() && !answerer->take(*line, {"", reader.line()})) status = kWrongOrFailed;
        // Whoever writes the next line may be waiting for this answer.
        if (reader.may_block()) answerer->flush();
    }
    answerer->flush();
    const Sandbox::Step step(0);
    answerer.reset();
    return status;
}

}  // namespace

int compute_command(const CaseArguments& cases, const RunArguments& arguments, bool hex,
                    const std::string& file, const Registry& registry) {
    Case spec = computed_case(cases, arguments.sets, registry);
    const double limit = arguments.time_limit.empty() ? Method().time_limit
                                                      : read_seconds({"--time-limit"}, arguments.time_limit);
    return guarded(spec, limit, [&] {
        return answer_lines(spec, hex ? BareDigits::kHexadecimal : BareDigits::kDecimal, file);
    });
}

}  // namespace ecbench
