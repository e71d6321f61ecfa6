// scalar-mul.
#include <cstddef>

#include "cli/operations/multiplication.hpp"
#include "cli/text/sec1.hpp"

namespace ecbench {
namespace {

class ScalarMul : public Multiplication {
public:
    using Multiplication::Multiplication;

    static std::string why_inapplicable(const Shape& shape, int /*batch*/) {
        return why_nothing_to_share(shape);
    }

    std::vector<Input> random(Word seed, std::size_t count) const {
        return random_problems(*reference_, seed, count);
    }

    std::vector<Problem<Input, Output>> edge_cases() const { return solved(edge_problems(*reference_)); }

    Output reference(const Input& input) const {
        return reference_->multiply(to_integer(input.k), input.point);
    }

    static std::string mismatch(const Input& input, const Output& output, const Output& expected) {
        return mismatch_with(input, output, expected, true);
    }

    std::variant<Input, Output> read(const Node& line, BareDigits bare) const {
        constexpr std::array<std::string_view, 5> kKeys{"k", "x", "y", "infinity", "point"};
        line.allow_only("a line", kKeys);
        const Natural scalar = to_natural(read_scalar(line, bare) % to_integer(curve_.order));
        const AffinePoint p = read_point(line, bare);
        if (p.infinity) return p;  // The algorithms do not take the neutral element.
        return Input{scalar, p};
    }

    static Answer answer(const Output& p) { return answer_with(p, true); }

    Input with_secret(const Input& known, bool fixed, Random& random) const {
        const Natural drawn = random.nonzero_below(curve_.order);
        return {fixed ? sparse_scalar() : drawn, known.point};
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
        if (const Node* encoded = node.find("point")) {
            if (x != nullptr || y != nullptr || node.find("infinity") != nullptr)
                node.where.fail("give either \"point\" or its coordinates, not both");
            const auto point = read_sec1(*encoded, *reference_);
            return point ? checked(node, point->first, point->second) : kInfinity;
        }
        if (const Node* infinity = node.find("infinity")) {
            if (infinity->kind != Node::Kind::kBoolean) node.where.fail("\"infinity\" must be true or false");
            if (infinity->text == "true" && (x != nullptr || y != nullptr))
                node.where.fail("a point at infinity has no x or y");
            if (infinity->text == "true") return kInfinity;
        }
        if (x == nullptr && y == nullptr) return curve_.generator;
        if (x == nullptr || y == nullptr)
            node.where.fail(
                "a point needs both \"x\" and \"y\"; {}",
                x == nullptr ? "x is missing" : "y is missing (for x alone, pass --operation x-only-mul)");
        const mpz_class abscissa = read_integer(*x, bare);
        return checked(node, abscissa, read_integer(*y, bare));
    }

    AffinePoint checked(const Node& node, const mpz_class& abscissa, const mpz_class& ordinate) const {
        require_no_fault(node, reference_->check(abscissa, ordinate));
        return reference_->point(abscissa, ordinate);
    }
};

}  // namespace

Description describe_scalar_mul() {
    return describe<ScalarMul>({.line_keys = {"k"}});
}

}  // namespace ecbench
