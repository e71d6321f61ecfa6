#pragma once

#include "algos/engine/multiplier.hpp"

namespace ecbench {

/// What an engine of double-base-mul may also offer on an Edwards curve whose cofactor h is a power of 2.
class RelationTest {
public:
    /// Whether g·G + h·(u·P + v·Q) is neutral. The points may lie outside the subgroup, and the neutral one
    /// is (0, 1). If u and v are half as long as the order, that takes half the doublings of a
    /// double-base-mul.
    virtual bool holds(const Natural& g, const std::array<ScalarProblem, 2>& terms) = 0;

protected:
    ~RelationTest() = default;
};

}  // namespace ecbench
