// The single field and point operations, each repeated in chains.
#include <map>

#include "algos/engine/microbenchmark.hpp"
#include "algos/inputs/scalar.hpp"
#include "algos/scalar/options.hpp"
#include "cli/operations/describe.hpp"

namespace ecbench {
namespace {

class Repeated {
public:
    struct Input {
        std::vector<AffinePoint> starts;
        AffinePoint operand;
    };
    using Output = std::vector<AffinePoint>;
    using Batch = std::span<Chains>;

    explicit Repeated(const Shape& shape)
        : operation_(shape.task.operation),
          chains_(shape.chains),
          steps_(steps_in_call(operation_) / chains_),
          reference_(Reference::of(*shape.task.curve)) {}

    static std::string why_inapplicable(const Shape& shape, int batch) {
        using enum Operation;
        const Operation operation = shape.task.operation;
        const Curve& curve = *shape.task.curve;
        if (std::string why = why_no_halving(shape.task); operation == kPointHalve && !why.empty())
            return why;
        if (operation == kFieldHalfTrace && curve.field.is_binary() && curve.field.bits() % 2 == 0)
            return "the half-trace needs a field of odd degree";
        if (curve.order.bit_length() < 64)
            return "a chain of single operations needs an order of 64 bits, so as not to meet 0";
        if ((operation == kFieldRoot || operation == kFieldHalfTrace) && !curve.field.is_binary())
            return fmt::format("{} needs a binary curve", name_of(operation));
        if (std::string why = why_nothing_to_share(shape); !why.empty()) return why;
        return batch > 1 ? "a single operation takes no batch; set dependency=stream" : "";
    }

    /// Neighbours have all starts but one in common, which spares the reference.
    std::vector<Input> random(Word seed, std::size_t count) const {
        const std::vector<ScalarProblem> drawn = random_problems(*reference_, seed, count + chains_);
        std::vector<Input> inputs(count, {{}, drawn[0].point});
        for (std::size_t i = 0; i < count; ++i) {
            for (int chain = 1; chain <= chains_; ++chain) inputs[i].starts.push_back(drawn[i + chain].point);
        }
        return inputs;
    }

    static std::vector<Problem<Input, Output>> edge_cases() { return {}; }

    Output reference(const Input& input) {
        Output ends;
        for (const AffinePoint& start : input.starts) {
            const auto [end, is_new] = ends_.try_emplace(
                {start.x.words, start.y.words, input.operand.x.words, input.operand.y.words});
            if (is_new) end->second = reference_->repeat(operation_, steps_, start, input.operand);
            ends.push_back(end->second);
        }
        return ends;
    }

    std::string mismatch(const Input& input, const Output& output, const Output& expected) const {
        for (int chain = 0; chain < chains_; ++chain) {
            AffinePoint end = output[chain];
            // Both z and z + 1 solve the equation that the half-trace is for.
            if (operation_ == Operation::kFieldHalfTrace) end.x.words[0] &= ~Word{1};
            if (end != expected[chain])
                return fmt::format("{} steps from x = {} gave x = {}", steps_,
                                   hex_text(to_integer(input.starts[chain].x)), hex_text(to_integer(end.x)));
        }
        return "";
    }

    Batch batch(std::span<const Input* const> inputs, std::span<Output> outputs) {
        outputs[0].assign(chains_, kUnwritten);
        call_ = {inputs[0]->starts, inputs[0]->operand, steps_, outputs[0]};
        return {&call_, 1};
    }

private:
    Operation operation_;
    int chains_;
    int steps_;
    std::unique_ptr<Reference> reference_;
    std::map<std::array<decltype(Natural::words), 4>, AffinePoint> ends_;
    Chains call_{};
};

}  // namespace

Description describe_microbenchmark(Operation operation) {
    return describe<Repeated>({.operations_per_problem = steps_in_call(operation), .max_batch = 1});
}

}  // namespace ecbench
