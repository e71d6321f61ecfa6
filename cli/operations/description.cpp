#include "cli/operations/description.hpp"

namespace ecbench {

Description description_of(Operation operation) {
    if (is_microbenchmark(operation)) return describe_microbenchmark(operation);
    if (is_scheme(operation))
        return domain_of(operation) == Domain::kCurve ? describe_curve_scheme(operation)
                                                      : describe_rsa(operation);
    switch (operation) {
        case Operation::kScalarMul:
            return describe_scalar_mul();
        case Operation::kXOnlyMul:
            return describe_x_only_mul();
        case Operation::kFixedBaseMul:
            return describe_fixed_base_mul();
        case Operation::kDoubleBaseMul:
            return describe_double_base_mul();
        case Operation::kMultiScalarMul:
            return describe_multi_scalar_mul();
        case Operation::kModExp:
        case Operation::kModMul:
        case Operation::kModMulChain:
            return describe_modular(operation);
        default:
            throw Error("{} has no description", name_of(operation));
    }
}

}  // namespace ecbench
