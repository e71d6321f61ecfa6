// The module behind every algorithm that is written over a Group.
#pragma once

#include "algos/curve/binary/binary_group.hpp"

namespace ecbench {

/// Only a binary curve has a choice of coordinates, and only with `halving` may its group halve.
template <class K>
Group* new_group(const Curve& curve, Coordinates coordinates, bool halving) {
    const auto& inverter = K::Lanes::variable_time_inverter();
    using Inverter = std::remove_cvref_t<decltype(inverter)>;
    if constexpr (K::kForm != Form::kBinary) {
        return new ProjectiveGroup<typename K::GroupLaw, Inverter>(curve, inverter);
    } else {
        using HalfTrace = std::remove_cvref_t<decltype(K::Lanes::half_traces())>;
        const HalfTrace* half_trace = halving ? &K::Lanes::half_traces() : nullptr;
        if (coordinates == Coordinates::kLopezDahab)
            return new BinaryGroup<typename K::InLopezDahab, Inverter, HalfTrace>(curve, inverter,
                                                                                  half_trace);
        if (coordinates == Coordinates::kKimKim)
            return new BinaryGroup<typename K::InKimKim, Inverter, HalfTrace>(curve, inverter, half_trace);
        return new BinaryGroup<typename K::GroupLaw, Inverter, HalfTrace>(curve, inverter, half_trace);
    }
}

}  // namespace ecbench
