// Defined here so that no file built for a wider instruction set emits a copy.
#include "algos/parts/part.hpp"

namespace ecbench {

Part::Part() = default;
Part::~Part() = default;

}  // namespace ecbench
