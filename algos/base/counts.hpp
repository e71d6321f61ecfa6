// Work in field and point operations, and in the multiply instructions from which a record gets its floor.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ecbench {

enum class Count {
    kMultiply,
    kSquare,
    kReduce,
    kInvert,
    kSquareRoot,
    kHalfTrace,
    // Point operations.
    kDouble,
    kHalve,
    kAdd,
    kMixedAdd,
};

inline constexpr std::array<std::string_view, 10> kCountNames{"multiply",    "square",     "reduce", "invert",
                                                              "square_root", "half_trace", "double", "halve",
                                                              "add",         "mixed_add"};

struct OperationCounts {
    std::array<std::uint64_t, kCountNames.size()> values{};

    std::uint64_t& operator[](Count count) { return values.at(static_cast<int>(count)); }
};

/// What this thread's counting engines have done. Whoever wants to know clears it first.
inline thread_local OperationCounts performed;

enum class MultiplyInstruction {
    kNone,
    kMul,
    kPclmulqdq,
    kVector128,
    kVector256,
    kIfma,
    kVpclmulqdq,
    kVpclmulqdq256
};

/// How many multiply instructions a product and a square take. In a field, that is before their reduction.
struct FieldFloor {
    MultiplyInstruction instruction = MultiplyInstruction::kNone;
    int per_product = 0;
    int per_square = 0;
};

/// The field operations of a formula in lanes.
struct StepCost {
    int products;
    int squares;
    int reductions;

    /// With `more` whole products, on the lanes L.
    template <class L>
    constexpr int instructions(int more = 0) const {
        return (products + more) * L::kProductCost + squares * L::kSquareCost +
               (reductions + more) * L::kReductionCost;
    }
};

/// What one call asks of the multiplier.
struct Work {
    MultiplyInstruction instruction = MultiplyInstruction::kNone;
    double instructions = 0;
    std::size_t idle_lanes = 0;
};

}  // namespace ecbench
