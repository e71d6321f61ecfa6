// What a library that has numbers and no curves offers as a peer: our formulas, on its field.
#pragma once

#include <memory>

#include "algos/curve/projective_group.hpp"
#include "algos/parts/point_part.hpp"

namespace ecbench {

inline std::vector<Operation> field_library_operations() {
    return {Operation::kScalarMul,   Operation::kModExp,      Operation::kModMul,
            Operation::kFieldMul,    Operation::kFieldSquare, Operation::kFieldInvert,
            Operation::kPointDouble, Operation::kPointAdd,    Operation::kPointMixedAdd};
}

inline constexpr auto kInverter = [](const auto& a) { return invert(a); };

template <class C>
std::unique_ptr<Group> library_group(const Curve& curve) {
    return std::make_unique<ProjectiveGroup<C, decltype(kInverter)>>(curve, kInverter);
}

}  // namespace ecbench
