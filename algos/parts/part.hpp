// One field or point operation, repeated, so that it can be timed alone.
#pragma once

#include "algos/curve/curve.hpp"
#include "algos/operation.hpp"

namespace ecbench {

/// Each lane holds a value, and a step replaces it with the operation's result: v·operand, v², 1/v + operand,
/// √v, H(v), 2V, V + operand or V/2. Field operations take the x of each point, and leave y at 0.
class Part {
public:
    static constexpr int kMaxLanes = 8;

    Part();
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part();

    /// One lane is a dependent chain, which shows latency. Several are independent, and show throughput.
    virtual void load(std::span<const AffinePoint> lanes, const AffinePoint& operand) = 0;
    virtual void run(int steps) = 0;
    virtual void store(std::span<AffinePoint> lanes) const = 0;
};

enum class MultiplyInstruction { kNone, kMul, kPclmulqdq, kVector128, kVector256, kIfma, kVpclmulqdq };

/// How many multiply instructions a product and a square take. In a field, that is before their reduction.
struct FieldFloor {
    MultiplyInstruction instruction = MultiplyInstruction::kNone;
    int per_product = 0;
    int per_square = 0;
};

}  // namespace ecbench
