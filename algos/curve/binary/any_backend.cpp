// Instantiates the binary-curve formulas on the run-time field. CMake compiles this file once per instruction
// set.
#include <forward_list>

#include "algos/curve/binary/backend.hpp"
#include "algos/curve/binary/binary_group.hpp"
#include "algos/curve/binary/ladder_multiplier.hpp"
#include "algos/field/binary/any_element.hpp"
#include "algos/parts/field_part.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

using Any = AnyElement<>;

constexpr auto kAnyInverter = [](const Any& a) { return invert(a); };

struct AnyHalfTrace {
    explicit AnyHalfTrace(const Curve& curve)
        : field(curve), modulus(curve.modulus), table([&](int i) {
              return i < field.field.words * kWordBits ? half_trace_of_power<Any>(i) : Any{};
          }) {}

    Any operator()(const Any& c) const { return table(c.blocks.data()); }

    FieldOf<Any> field;
    BinaryModulus modulus;
    LinearMap<Any, Natural::kBits, 8> table;
};

/// Built on first use, and shared by every case on that field.
const AnyHalfTrace* any_half_trace(const Curve& curve) {
    static std::forward_list<AnyHalfTrace> tables;
    for (const AnyHalfTrace& table : tables) {
        if (__builtin_memcmp(&table.modulus, &curve.modulus, sizeof curve.modulus) == 0) return &table;
    }
    return &tables.emplace_front(curve);
}

HalvingGroup* new_any_group(const Curve& curve, Coordinates coordinates, bool halving) {
    return new_binary_group<Any>(curve, coordinates, kAnyInverter, halving ? any_half_trace(curve) : nullptr);
}

Ladder* new_any_ladder(const Curve& curve, int order_bits) {
    return new BinaryLadder<Any>(curve, order_bits);
}

Part* new_any_field_part(const Curve& curve, Operation operation) {
    return new_binary_field_part<Any>(
        curve, operation, operation == Operation::kFieldHalfTrace ? any_half_trace(curve) : nullptr);
}

}  // namespace

constinit const BinaryBackend kAnyBinaryBackend{new_any_group, new_any_ladder, new_any_field_part, nullptr};

}  // namespace ecbench::ECBENCH_BACKEND
