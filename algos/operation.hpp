// What a case computes.
#pragma once

#include <array>
#include <string_view>

namespace ecbench {

enum class Operation {
    kScalarMul,
    kModExp,
    kModMul,
    kModMulChain,
    // The parts of a scalar multiplication.
    kFieldMul,
    kFieldSquare,
    kFieldInvert,
    kFieldRoot,
    kFieldHalfTrace,
    kPointDouble,
    kPointAdd,
    kPointMixedAdd,
    kPointHalve,
};

inline constexpr std::array<std::string_view, 13> kOperationNames{
    "scalar-mul",   "mod-exp",         "mod-mul",    "mod-mul-chain",    "field-mul",
    "field-square", "field-invert",    "field-root", "field-half-trace", "point-double",
    "point-add",    "point-mixed-add", "point-halve"};

constexpr std::string_view name_of(Operation operation) {
    return kOperationNames.at(static_cast<int>(operation));
}

/// The others work on integers of a given size.
constexpr bool needs_curve(Operation operation) {
    return operation < Operation::kModExp || operation > Operation::kModMulChain;
}

constexpr bool is_part(Operation operation) {
    return operation >= Operation::kFieldMul;
}
constexpr bool is_point_part(Operation operation) {
    return operation >= Operation::kPointDouble;
}

constexpr bool needs_binary_field(Operation operation) {
    return operation == Operation::kFieldRoot || operation == Operation::kFieldHalfTrace ||
           operation == Operation::kPointHalve;
}

}  // namespace ecbench
