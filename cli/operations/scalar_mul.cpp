// scalar-mul. The secret is the scalar.
#include <cstddef>

#include "algos/inputs/scalar.hpp"
#include "cli/operations/describe.hpp"

namespace ecbench {
namespace {

std::string point_text(const AffinePoint& p) {
    if (p == kUnwritten) return "nothing";
    if (p == kInfinity) return "infinity";
    return fmt::format("({}, {})", hex_text(to_integer(p.x)), hex_text(to_integer(p.y)));
}

class ScalarMul {
public:
    using Input = ScalarProblem;
    using Output = AffinePoint;
    using Batch = ScalarBatch;

    explicit ScalarMul(const Shape& shape) : curve_(*shape.task.curve), reference_(Reference::of(curve_)) {}

    static std::string why_inapplicable(const Shape& shape, int /*batch*/) {
        return why_nothing_to_share(shape);
    }

    std::vector<Input> random(Word seed, std::size_t count) const {
        return random_problems(*reference_, seed, count);
    }

    std::vector<Problem<Input, Output>> edge_cases() const {
        const ProblemSet set = edge_problems(*reference_);
        std::vector<Problem<Input, Output>> cases;
        for (std::size_t i = 0; i < set.problems.size(); ++i)
            cases.push_back({set.problems[i], set.expected[i]});
        return cases;
    }

    Output reference(const Input& input) const {
        return reference_->multiply(to_integer(input.k), input.point);
    }

    static std::string mismatch(const Input& input, const Output& output, const Output& expected) {
        if (output == expected) return "";
        return fmt::format("k = {} times {} gave {}, not {}", hex_text(to_integer(input.k)),
                           point_text(input.point), point_text(output), point_text(expected));
    }

    Batch batch(std::span<const Input* const> inputs, std::span<Output> outputs) {
        problems_.clear();
        for (const Input* input : inputs) problems_.push_back(*input);
        std::ranges::fill(outputs, kUnwritten);
        return {problems_, outputs};
    }

    std::variant<Input, Output> read(const Node& line, BareDigits bare) const {
        constexpr std::array<std::string_view, 4> kKeys{"k", "x", "y", "infinity"};
        line.allow_only("a line", kKeys);
        const Node* k = line.find("k");
        if (k == nullptr) line.where.fail("the scalar \"k\" is missing");
        const Natural scalar = to_natural(read_integer(*k, bare) % to_integer(curve_.order));
        const AffinePoint p = read_point(line, bare);
        if (p.infinity) return p;  // The algorithms do not take the neutral element.
        return Input{scalar, p};
    }

    static Answer answer(const Output& p) {
        if (p.infinity) return {{"infinity", {Value::Kind::kLiteral, "true"}}};
        return {{"x", Value::of(hex_text(to_integer(p.x)))}, {"y", Value::of(hex_text(to_integer(p.y)))}};
    }

    Input with_secret(const Input& known, bool fixed, Random& random) const {
        const Natural drawn = random.nonzero_below(curve_.order);
        Natural sparse;
        sparse.flip(curve_.order.bit_length() - 1);
        sparse.flip(0);
        return {fixed ? sparse : drawn, known.point};
    }

    class PluginCall {
    public:
        static std::optional<ecbench_operation> code(const ecbench_algorithm& algorithm,
                                                     Operation /*operation*/) {
            return algorithm.scalar_mul != nullptr ? std::optional(ECBENCH_SCALAR_MUL) : std::nullopt;
        }
        PluginCall(const PluginState& state, Operation /*operation*/) : state_(state) {}
        void set_up(Batch batch, PluginFence& fence) {
            fence.reset(1, batch.results.size_bytes());
            fence.protect(std::as_bytes(batch.problems));
            results_ = static_cast<ecbench_point*>(fence.stand_in_for(std::as_writable_bytes(batch.results)));
        }
        void compute(Batch batch) const {
            static_assert(sizeof(ecbench_point) == sizeof(AffinePoint) &&
                          offsetof(ecbench_point, y) == offsetof(AffinePoint, y) &&
                          offsetof(ecbench_point, infinity) == offsetof(AffinePoint, infinity));
            static_assert(sizeof(ecbench_scalar_problem) == sizeof(ScalarProblem) &&
                          offsetof(ecbench_scalar_problem, point) == offsetof(ScalarProblem, point));
            state_.algorithm().scalar_mul(
                state_.get(), reinterpret_cast<const ecbench_scalar_problem*>(batch.problems.data()),
                results_, batch.size());
        }

    private:
        const PluginState& state_;
        ecbench_point* results_ = nullptr;
    };

private:
    AffinePoint read_point(const Node& node, BareDigits bare) const {
        const Node* x = node.find("x");
        const Node* y = node.find("y");
        if (const Node* infinity = node.find("infinity")) {
            if (infinity->kind != Node::Kind::kBoolean) node.where.fail("\"infinity\" must be true or false");
            if (infinity->text == "true" && (x != nullptr || y != nullptr))
                node.where.fail("a point at infinity has no x or y");
            if (infinity->text == "true") return kInfinity;
        }
        if (x == nullptr && y == nullptr) return curve_.generator;
        if (x == nullptr || y == nullptr)
            node.where.fail("a point needs both \"x\" and \"y\"; {} is missing", x == nullptr ? "x" : "y");
        const mpz_class abscissa = read_integer(*x, bare);
        const mpz_class ordinate = read_integer(*y, bare);
        const PointFault fault = reference_->check(abscissa, ordinate);
        if (fault == PointFault::kOutOfRange)
            node.where.fail(
                "a coordinate is out of range for {}: it must be below {}", curve_.name,
                curve_.field.is_binary() ? fmt::format("2^{}", curve_.field.bits()) : "the prime p");
        if (fault == PointFault::kOffCurve) node.where.fail("the point is not on {}", curve_.name);
        if (fault == PointFault::kOutsideSubgroup)
            node.where.fail("the point is not in the prime-order subgroup of {}", curve_.name);
        return reference_->point(abscissa, ordinate);
    }

    const Curve& curve_;
    std::unique_ptr<Reference> reference_;
    std::vector<ScalarProblem> problems_;
};

}  // namespace

Description describe_scalar_mul() {
    return describe<ScalarMul>({.line_keys = {"k"}});
}

}  // namespace ecbench
