// A Microbenchmark on any field.
#pragma once

#include "algos/curve/concepts.hpp"
#include "algos/engine/microbenchmark.hpp"

namespace ecbench {

/// `half_trace` outlives it, and is needed only for that operation. The inversion is the constant-time one.
template <class F, class HalfTrace = void>
class FieldBenchmark final : public Microbenchmark {
public:
    FieldBenchmark(const Curve& curve, Operation operation, const HalfTrace* half_trace = nullptr)
        : field_(curve.field), operation_(operation), half_trace_(half_trace) {}

    void set_up(Batch batch) override {
        field_.enter();
        lanes_ = batch[0].starts.size();
        for (std::size_t i = 0; i < lanes_; ++i) values_[i] = F::from(batch[0].starts[i].x);
        operand_ = F::from(batch[0].operand.x);
    }

    void compute(Batch batch) override {
        const int steps = batch[0].steps;
        field_.enter();
        if (operation_ == Operation::kFieldMul)
            repeat(steps,
                   [](const F& v, const F& operand) ECBENCH_INLINE_LAMBDA -> F { return v * operand; });
        if (operation_ == Operation::kFieldSquare)
            repeat(steps, [](const F& v, const F&) ECBENCH_INLINE_LAMBDA -> F { return square(v); });
        // Without the addition, two values would alternate and the branch predictor would learn them.
        if (operation_ == Operation::kFieldInvert)
            repeat(steps, [](const F& v, const F& operand) -> F { return invert(v) + operand; });
        if constexpr (!std::is_void_v<HalfTrace>) {
            if (operation_ == Operation::kFieldRoot)
                repeat(steps, [](const F& v, const F&) ECBENCH_INLINE_LAMBDA -> F { return square_root(v); });
            if (operation_ == Operation::kFieldHalfTrace)
                repeat(steps, [h = half_trace_](const F& v, const F&) ECBENCH_INLINE_LAMBDA -> F {
                    return (*h)(v);
                });
        }
    }

    bool complete(Batch batch) override {
        field_.enter();
        for (std::size_t i = 0; i < lanes_; ++i) store((batch[0].ends[i] = {}).x, values_[i]);
        return false;
    }

private:
    [[gnu::noinline]] void repeat(int steps, auto step) {
        const F operand = operand_;
        if (lanes_ == 1) {
            F value = values_[0];  // In registers, as inside a formula.
            for (int i = 0; i < steps; ++i) value = step(value, operand);
            values_[0] = value;
            return;
        }
        for (int i = 0; i < steps; ++i) {
            for (std::size_t lane = 0; lane < lanes_; ++lane) values_[lane] = step(values_[lane], operand);
        }
    }

    [[no_unique_address]] FieldOf<F> field_;
    Operation operation_;
    const HalfTrace* half_trace_;
    std::size_t lanes_ = 0;
    std::array<F, Chains::kMax> values_{};
    F operand_{};
};

template <class K>
Microbenchmark* new_field_benchmark(const Curve& curve, Operation operation) {
    if constexpr (K::kForm == Form::kBinary) {
        const auto* half_trace = operation == Operation::kFieldHalfTrace ? &K::Lanes::half_traces() : nullptr;
        return new FieldBenchmark<typename K::Field, std::remove_cvref_t<decltype(*half_trace)>>(
            curve, operation, half_trace);
    } else {
        return new FieldBenchmark<typename K::Field>(curve, operation);
    }
}

}  // namespace ecbench
