#include "algos/parts/algorithms.hpp"

#include "algos/curve/dispatch.hpp"
#include "algos/parts/point_part.hpp"

namespace ecbench {
namespace {

std::unique_ptr<Part> make_point_part(const Setup& setup, Operation operation) {
    if (operation == Operation::kPointHalve)
        return std::make_unique<PointPart>(make_halving_group(setup), operation);
    return std::make_unique<PointPart>(make_group(setup), operation);
}

}  // namespace

Algorithm field_arithmetic() {
    return {.name = "field-arithmetic",
            .summary = "one field operation; the inversion is the constant-time one",
            .operations = {Operation::kFieldMul, Operation::kFieldSquare, Operation::kFieldInvert,
                           Operation::kFieldRoot, Operation::kFieldHalfTrace},
            .options = {&kIsa, &kEncoding, &kLimbs},
            .uses_a = false,
            .resolve = resolve_arithmetic,
            .prepare_part = make_field_part};
}

Algorithm point_arithmetic() {
    return {.name = "point-arithmetic",
            .summary = "one point operation",
            .operations = {Operation::kPointDouble, Operation::kPointAdd, Operation::kPointMixedAdd,
                           Operation::kPointHalve},
            .options = {&kCoordinates, &kIsa, &kEncoding, &kLimbs},
            .resolve = resolve_arithmetic,
            .prepare_part = make_point_part};
}

}  // namespace ecbench
