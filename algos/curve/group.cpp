// Defined here, and not in the header, so that no module compiles them again.
#include "algos/curve/group.hpp"

namespace ecbench {

Group::Group() = default;
Group::~Group() = default;
HalvingGroup::HalvingGroup() = default;
HalvingGroup::~HalvingGroup() = default;

}  // namespace ecbench
