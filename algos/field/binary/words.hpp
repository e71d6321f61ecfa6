// One element of a binary field, with the tables of its variable-time operations.
#pragma once

#include "algos/field/binary/inversion.hpp"
#include "algos/field/binary/roots.hpp"
#include "algos/field/word_lanes.hpp"

namespace ecbench {

/// Each table is built when it is first asked for, and is shared by every case that the module serves.
template <BinaryModulus F>
struct BinaryWords : WordLanes<Element<F>> {
    static const auto& variable_time_inverter() {
        static const TableInverter<Element<F>> inverter;
        return inverter;
    }
    static const auto& half_traces() {
        static const HalfTrace<Element<F>> table;
        return table;
    }
};

}  // namespace ecbench
