// Multiplies axes out into cases.
#pragma once

#include "cli/experiment/axis.hpp"

namespace ecbench {

/// One entry of `cases`.
struct Sweep {
    Axes axes;
    Location where;
};

/// Unresolved cases, in the order written. A sweep's own axes replace `defaults`, and `overrides` replace
/// both. An option goes to those algorithms that have it; one in a sweep or an override that reaches none is
/// an error. So is a value that none of the algorithms has; one that only some lack skips their cases.
std::vector<Case> expand(std::span<const Sweep> sweeps, const Axes& defaults, const Axes& overrides,
                         const Registry& registry);

}  // namespace ecbench
