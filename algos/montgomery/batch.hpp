// The Montgomery kernels that have a number in each lane.
#pragma once

#include "algos/montgomery/columns.hpp"
#include "algos/montgomery/masked_select.hpp"
#include "algos/montgomery/operand_scanning.hpp"
#include "algos/montgomery/vector_digit.hpp"

namespace ecbench {

inline MontgomeryKernel batch_kernel(const MontgomeryChoice& choice, int bits) {
    if (choice.method == MontgomeryMethod::kColumns) return columns_kernel(choice, bits);
    return operand_scanning_kernel<CarryChains<VectorDigit<kHas52BitMultiply ? 1 : 2>, 1>>(choice, bits);
}

inline constexpr LaneKernels kBatchKernels{batch_kernel, masked_select};

}  // namespace ecbench
