// Instantiates the binary-curve formulas. CMake compiles this file once per instruction set.
#include "algos/curve/binary/backend.hpp"

#include "algos/curve/binary/binary_group.hpp"
#include "algos/curve/binary/ladder_multiplier.hpp"
#include "algos/field/binary/fields.hpp"
#include "algos/field/binary/inversion.hpp"
#include "algos/field/binary/roots.hpp"
#include "algos/parts/field_part.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

/// Built on first use, and shared by every case on that field.
template <class Table>
const Table& shared() {
    static const Table table;
    return table;
}

HalvingGroup* new_group(const Curve& curve, Coordinates coordinates, bool halving) {
    return on_field(curve.modulus, [&]<class E>(const E&) {
        return new_binary_group<E>(curve, coordinates, shared<TableInverter<E>>(),
                                   halving ? &shared<HalfTrace<E>>() : nullptr);
    });
}

Ladder* new_ladder(const Curve& curve, int order_bits) {
    return on_field(curve.modulus,
                    [&]<class E>(const E&) -> Ladder* { return new BinaryLadder<E>(curve, order_bits); });
}

Part* new_field_part(const Curve& curve, Operation operation) {
    return on_field(curve.modulus, [&]<class E>(const E&) {
        return new_binary_field_part<E>(
            curve, operation, operation == Operation::kFieldHalfTrace ? &shared<HalfTrace<E>>() : nullptr);
    });
}

FieldFloor floor(const Curve& curve) {
    return on_field(curve.modulus, []<class E>(const E&) {
        constexpr int kProducts = word_products(E::kWords);
        // Two lanes share each instruction of a paired product, so this count would be no floor for them.
        return kHardwareMultiply && !E::kPaired
                   ? FieldFloor{MultiplyInstruction::kPclmulqdq, kProducts, E::kWords}
                   : FieldFloor{};
    });
}

}  // namespace

constinit const BinaryBackend kBinaryBackend{new_group, new_ladder, new_field_part, floor};

}  // namespace ecbench::ECBENCH_BACKEND
