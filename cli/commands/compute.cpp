#include <iostream>

#include "algos/reference/reference.hpp"
#include "cli/commands/execute.hpp"
#include "cli/text/input.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/terminal.hpp"
#include "threads/cores.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

class LineParser {
public:
    LineParser(const Curve& curve, bool hex)
        : reference_(Reference::of(curve)), order_(to_integer(curve.order)), hex_(hex) {}

    /// None if the point is the neutral element, which the algorithms do not take.
    std::optional<ScalarProblem> parse(const std::string& line, const Location& where) const {
        constexpr std::array<std::string_view, 4> kKeys{"k", "x", "y", "infinity"};
        if (line.size() > LineReader::kMaxLineBytes) {
            where.fail("the line is past the limit of ", LineReader::kMaxLineBytes >> 20, " MiB");
        }
        const Node node = parse_document(line, where);
        node.allow_only("a line", kKeys);
        const Node* k = node.find("k");
        if (k == nullptr) where.fail("the scalar \"k\" is missing");
        const Natural scalar = to_natural(integer(*k) % order_);
        const AffinePoint p = point(node);
        return p.infinity ? std::nullopt : std::optional(ScalarProblem{scalar, p});
    }

private:
    mpz_class integer(const Node& node) const {
        const std::string name = quote(node.key);
        if (node.kind != Node::Kind::kNumber) {
            return parse_natural(node.where, name, node.scalar(name),
                                 hex_ ? BareDigits::kHexadecimal : BareDigits::kDecimal);
        }
        if (node.text.find_first_of("xX") == std::string::npos &&
            node.text.find_first_of(".eE") != std::string::npos) {
            node.where.fail(name, " is not an integer: ", quote(node.text),
                            "; write all its digits, or put hexadecimal in quotes");
        }
        return parse_natural(node.where, name, node.text, BareDigits::kDecimal);
    }

    AffinePoint point(const Node& node) const {
        const Curve& curve = reference_->curve();
        const Node* x = node.find("x");
        const Node* y = node.find("y");
        if (const Node* infinity = node.find("infinity")) {
            if (infinity->kind != Node::Kind::kBoolean) node.where.fail("\"infinity\" must be true or false");
            if (infinity->text == "true" && (x != nullptr || y != nullptr))
                node.where.fail("a point at infinity has no x or y");
            if (infinity->text == "true") return kInfinity;
        }
        if (x == nullptr && y == nullptr) return curve.generator;
        if (x == nullptr || y == nullptr)
            node.where.fail("a point needs both \"x\" and \"y\"; ", x == nullptr ? "x" : "y", " is missing");
        const mpz_class abscissa = integer(*x);
        const mpz_class ordinate = integer(*y);
        const PointFault fault = reference_->check(abscissa, ordinate);
        if (fault == PointFault::kOutOfRange) {
            node.where.fail(
                "a coordinate is out of range for ", curve.name, ": it must be below ",
                curve.form == CurveForm::kBinary ? concat("2^", curve.modulus.degree) : "the prime p");
        }
        if (fault == PointFault::kOffCurve) node.where.fail("the point is not on ", curve.name);
        if (fault == PointFault::kOutsideSubgroup) {
            node.where.fail("the point is not in the prime-order subgroup of ", curve.name);
        }
        return reference_->point(abscissa, ordinate);
    }

    std::unique_ptr<Reference> reference_;
    mpz_class order_;
    bool hex_;
};

std::string answer_text(const AffinePoint& p) {
    if (p.infinity) return R"({"infinity": true})";
    return concat(R"({"x": ")", hex_text(to_integer(p.x)), R"(", "y": ")", hex_text(to_integer(p.y)),
                  R"("})");
}

/// Collects lines, and answers them in order with as few calls as it can.
class Answerer {
public:
    explicit Answerer(Case& spec)
        : threaded_(spec.threads() > 1),
          capacity_(std::max(spec.batch, 256)),
          multiplier_(prepare_workers(*spec.algorithm, *spec.curve, spec.settings, spec.workers)) {}

    void ask(const ScalarProblem& problem) {
        problems_.push_back(problem);
        say("");
    }

    /// An answer that needs no computing.
    void say(std::string answer) {
        answers_.push_back(std::move(answer));
        if (answers_.size() == capacity_) flush();
    }

    void flush() {
        std::vector<AffinePoint> results(problems_.size());
        if (!problems_.empty()) {
            std::optional<ScopedPin> pin;
            if (threaded_) pin.emplace();
            multiplier_->multiply(problems_, results);
            multiplier_->rest();
        }
        auto result = results.begin();
        for (const std::string& answer : answers_)
            std::cout << (answer.empty() ? answer_text(*result++) : answer) << "\n";
        std::cout.flush();
        problems_.clear();
        answers_.clear();
    }

private:
    bool threaded_;
    std::size_t capacity_;
    std::unique_ptr<Multiplier> multiplier_;
    std::vector<ScalarProblem> problems_;
    std::vector<std::string> answers_;  ///< Empty for each line that is in problems_.
};

Case only_case(const CaseArguments& cases, const std::vector<std::string>& sets, const Registry& registry) {
    Experiment experiment = experiment_from(cases, registry);
    const Location flag{"--set"};
    for (const std::string& assignment : sets) {
        const auto [key, value] = split_assignment(flag, assignment);
        experiment.override_axis(make_axis(flag, key, value, registry));
    }
    if (find_axis(experiment.overrides, "curve") == nullptr) {
        const Algorithm& algorithm = registry.find({"command line"}, cases.algorithms.front());
        throw UsageError(algorithm.name, " works on a curve; name one with --curve, such as --curve B-233");
    }
    experiment.defaults.push_back(make_axis(flag, "batch", std::to_string(Case::kMaxWorkers), registry));
    const std::vector<Case> all = experiment.cases(registry);
    if (is_part(all.front().operation) || all.front().measure != Measure::kTime) {
        throw UsageError("compute answers scalar-mul; to time or count its parts, use bench or run");
    }
    if (all.size() != 1)
        throw UsageError("compute takes one algorithm, one curve and one value for each option");
    const Case& spec = all.front();
    spec.require_runnable();
    for (const std::string_view option : spec.ignored_options())
        warn(concat(option, " has no effect with these settings"));
    return spec;
}

}  // namespace

int compute_command(const CaseArguments& cases, const std::vector<std::string>& sets, bool hex,
                    const std::string& file, const Registry& registry) {
    Case spec = only_case(cases, sets, registry);
    LineReader reader(file);
    const LineParser parser(*spec.curve, hex);
    Answerer answerer(spec);
    int status = kSuccess;
    while (const auto line = reader.next()) {
        try {
            if (!trim(*line).empty()) {
                const auto problem = parser.parse(*line, {"", reader.line()});
                problem ? answerer.ask(*problem) : answerer.say(answer_text(kInfinity));
            }
        } catch (const UsageError& error) {
            answerer.say(concat(R"({"error": )", json_text(error.what()), "}"));
            status = kWrongOrFailed;
        }
        // Whoever writes the next line may be waiting for this answer.
        if (reader.may_block()) answerer.flush();
    }
    answerer.flush();
    return status;
}

}  // namespace ecbench
