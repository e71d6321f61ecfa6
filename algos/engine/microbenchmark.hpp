// One field or point operation, repeated, so that it can be timed alone.
#pragma once

#include "algos/base/operation.hpp"
#include "algos/engine/engine.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

/// Each chain holds a value, and a step replaces it with the operation's result: v·operand, v², 1/v +
/// operand, √v, H(v), 2V, V + operand or V/2. Field operations take the x of each point, and leave y at 0.
/// One chain shows latency; several are independent, and show throughput.
struct Chains {
    static constexpr int kMax = 8;

    std::span<const AffinePoint> starts;
    AffinePoint operand;
    int steps;
    std::span<AffinePoint> ends;
};

/// The steps of all chains of a call together: enough for five microseconds or more on the smallest field.
constexpr int steps_in_call(Operation operation) {
    if (operation == Operation::kFieldInvert) return 16;
    if (operation == Operation::kFieldMul || operation == Operation::kFieldSquare) return 2048;
    return is_point_operation(operation) ? 256 : 512;
}

extern template class BatchEngine<std::span<Chains>>;

/// A batch is one Chains. set_up() loads the starts, and complete() stores the ends.
class Microbenchmark : public BatchEngine<std::span<Chains>> {
public:
    Microbenchmark();
    ~Microbenchmark() override;

    Work work(std::size_t count) const final;

    Work work_of_call{};
};

}  // namespace ecbench
