// What scalar-mul and x-only-mul share. The secret is the scalar.
#pragma once

#include "algos/inputs/scalar.hpp"
#include "cli/operations/describe.hpp"

namespace ecbench {

class Multiplication {
public:
    using Input = ScalarProblem;
    using Output = AffinePoint;
    using Batch = ScalarBatch;

    explicit Multiplication(const Shape& shape)
        : curve_(*shape.task.curve), reference_(Reference::of(curve_)) {}

    Batch batch(std::span<const Input* const> inputs, std::span<Output> outputs) {
        problems_.clear();
        for (const Input* input : inputs) problems_.push_back(*input);
        std::ranges::fill(outputs, kUnwritten);
        return {problems_, outputs};
    }

protected:
    static std::vector<Problem<Input, Output>> solved(const ProblemSet& set) {
        std::vector<Problem<Input, Output>> cases;
        for (std::size_t i = 0; i < set.problems.size(); ++i)
            cases.push_back({set.problems[i], set.expected[i]});
        return cases;
    }

    static Answer answer_with(const Output& p, bool y) {
        if (p.infinity) return {{"infinity", {Value::Kind::kLiteral, "true"}}};
        Answer answer{{"x", Value::of(hex_text(to_integer(p.x)))}};
        if (y) answer.emplace_back("y", Value::of(hex_text(to_integer(p.y))));
        return answer;
    }

    static std::string mismatch_with(const Input& input, const Output& output, const Output& expected,
                                     bool y) {
        if (output == expected) return "";
        const auto text = [y](const AffinePoint& p) -> std::string {
            if (p == kUnwritten) return "nothing";
            if (p == kInfinity) return "infinity";
            return y ? fmt::format("({}, {})", hex_text(to_integer(p.x)), hex_text(to_integer(p.y)))
                     : "x = " + hex_text(to_integer(p.x));
        };
        return fmt::format("k = {} times {} gave {}, not {}", hex_text(to_integer(input.k)),
                           text(input.point), text(output), text(expected));
    }

    static mpz_class read_scalar(const Node& line, BareDigits bare) {
        const Node* k = line.find("k");
        if (k == nullptr) line.where.fail("the scalar \"k\" is missing");
        return read_integer(*k, bare);
    }

    /// As long as the order, with two bits set.
    Natural sparse_scalar() const {
        Natural sparse;
        sparse.flip(curve_.order.bit_length() - 1);
        sparse.flip(0);
        return sparse;
    }

    void require_no_fault(const Node& line, PointFault fault) const {
        if (fault == PointFault::kOutOfRange)
            line.where.fail(
                "a coordinate is out of range for {}: it must be below {}", curve_.name,
                curve_.field.is_binary() ? fmt::format("2^{}", curve_.field.bits()) : "the prime p");
        if (fault == PointFault::kOffCurve) line.where.fail("the point is not on {}", curve_.name);
        if (fault == PointFault::kOutsideSubgroup)
            line.where.fail("the point is not in the prime-order subgroup of {}", curve_.name);
    }

    const Curve& curve_;
    std::unique_ptr<Reference> reference_;

private:
    std::vector<ScalarProblem> problems_;
};

}  // namespace ecbench
