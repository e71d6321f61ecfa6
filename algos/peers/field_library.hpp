// What a library that has numbers and no curves offers as a peer: our formulas, on its field.
#pragma once

#include "algos/algorithm/algorithm.hpp"
#include "algos/curve/projective_group.hpp"
#include "algos/field/word_lanes.hpp"
#include "algos/scalar/ladder/engine.hpp"
#include "algos/scalar/microbenchmarks/point.hpp"

namespace ecbench {

/// K has the formulas on its field. Modular is made from an operation, and FieldOperations from a curve too.
template <class K, class Modular, class FieldOperations>
std::vector<Factory> field_library_factories() {
    using enum Operation;
    const auto points = [](const Setup& setup) {
        auto group = std::make_unique<ProjectiveGroup<typename K::GroupLaw, decltype(kInverter)>>(
            setup.curve(), kInverter);
        return std::make_unique<PointBenchmark>(std::move(group), setup.task.operation);
    };
    return {{{kScalarMul},
             [](const Setup& s) { return std::make_unique<LadderOn<typename K::LadderStep>>(s.curve()); }},
            {{kModExp, kModMul}, [](const Setup& s) { return std::make_unique<Modular>(s.task.operation); }},
            {{kFieldMul, kFieldSquare, kFieldInvert},
             [](const Setup& s) { return std::make_unique<FieldOperations>(s.curve(), s.task.operation); }},
            {{kPointDouble, kPointAdd, kPointMixedAdd}, points}};
}

}  // namespace ecbench
