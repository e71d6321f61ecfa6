#include "algos/reference/reference.hpp"
#include "cli/compute/questions.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

std::string answer_text(const AffinePoint& p) {
    if (p.infinity) return R"({"infinity": true})";
    return concat(R"({"x": ")", hex_text(to_integer(p.x)), R"(", "y": ")", hex_text(to_integer(p.y)),
                  R"("})");
}

class ScalarQuestions final : public Questions {
public:
    ScalarQuestions(Case& spec, BareDigits bare)
        : reference_(Reference::of(*spec.curve)),
          order_(to_integer(spec.curve->order)),
          bare_(bare),
          multiplier_(prepare_workers(*spec.algorithm, *spec.curve, spec.settings, spec.workers)) {}

    std::optional<std::string> ask(const Node& line) override {
        constexpr std::array<std::string_view, 4> kKeys{"k", "x", "y", "infinity"};
        line.allow_only("a line", kKeys);
        const Node* k = line.find("k");
        if (k == nullptr) line.where.fail("the scalar \"k\" is missing");
        const Natural scalar = to_natural(read_integer(*k, bare_) % order_);
        const AffinePoint p = point(line);
        if (p.infinity) return answer_text(p);  // The algorithms do not take the neutral element.
        problems_.push_back({scalar, p});
        return std::nullopt;
    }

    std::vector<std::string> answer() override {
        std::vector<AffinePoint> results(problems_.size());
        multiplier_->multiply(problems_, results);
        multiplier_->complete(problems_, results);
        multiplier_->rest();
        problems_.clear();
        std::vector<std::string> answers(results.size());
        std::transform(results.begin(), results.end(), answers.begin(), answer_text);
        return answers;
    }

private:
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
        const mpz_class abscissa = read_integer(*x, bare_);
        const mpz_class ordinate = read_integer(*y, bare_);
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
    BareDigits bare_;
    std::unique_ptr<Multiplier> multiplier_;
    std::vector<ScalarProblem> problems_;
};

}  // namespace

std::unique_ptr<Questions> scalar_questions(Case& spec, BareDigits bare) {
    return std::make_unique<ScalarQuestions>(spec, bare);
}

}  // namespace ecbench
