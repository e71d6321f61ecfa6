// Instantiates the kernels on vectors. CMake compiles this file once per instruction set.
#include "algos/curve/prime/three_multipliers.hpp"
#include "algos/field/prime/primes.hpp"
#include "algos/modular/kernels/columns.hpp"
#include "algos/modular/kernels/lane_field.hpp"
#include "algos/modular/kernels/masked_select.hpp"
#include "algos/modular/kernels/operand_scanning.hpp"
#include "algos/modular/kernels/product_scanning.hpp"
#include "algos/modular/kernels/vector_digit.hpp"
#include "algos/modular/kernels/wide.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

MontgomeryKernel batch_kernel(const MontgomeryChoice& choice, int bits) {
    if (choice.method == MontgomeryMethod::kColumns) return columns_kernel(choice, bits);
    return operand_scanning_kernel<CarryChains<VectorDigit<kSplit ? 1 : 2>, 1>>(choice, bits);
}

void select_entry(Word* out, const Word* table, int entries, int words, const Word* digits) {
    masked_select(out, table, entries, words, digits);
}

#if defined(ECBENCH_USE_IFMA)

constexpr auto kNewThreeLaneGroup = nullptr;

#else

constexpr auto kLaneInverter = [](const auto& a) { return invert_variable_time(a); };

template <const Natural& Prime>
Group* three_lane_group_over(const Curve& curve) {
    if (__builtin_memcmp(&curve.p, &Prime, sizeof Prime) != 0) return nullptr;
    // Without vectors this is the paper's serial version: the same products, one after another.
    using Digit = std::conditional_t<kSimd, VectorDigit<kLanes == 2 ? 2 : 1>, WordDigit<32>>;
    using Field = LaneField<CarryChains<Digit, kSimd ? 1 : 4>, Prime>;
    return new ProjectiveGroup<ThreeMultipliers<Field>, decltype(kLaneInverter)>(curve, kLaneInverter);
}

constexpr auto kNewThreeLaneGroup = [](const Curve& curve) {
    Group* group = three_lane_group_over<kPrime192>(curve);
    if (group == nullptr) group = three_lane_group_over<kPrime224>(curve);
    return group != nullptr ? group : three_lane_group_over<kPrime256>(curve);
};

#endif

}  // namespace

constinit const LaneKernels kLaneKernels{batch_kernel, wide_kernel, select_entry, scan_product,
                                         kNewThreeLaneGroup};

}  // namespace ecbench::ECBENCH_BACKEND
