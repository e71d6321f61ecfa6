// Defined here so that no file built for a wider instruction set emits a copy.
#include "algos/curve/group.hpp"

namespace ecbench {

Group::Group() = default;
Group::~Group() = default;
HalvingGroup::HalvingGroup() = default;
HalvingGroup::~HalvingGroup() = default;

}  // namespace ecbench
