// Defined here so that no file built for a wider instruction set emits a copy.
#include "algos/multiplier.hpp"

namespace ecbench {

Multiplier::Multiplier() = default;
Multiplier::~Multiplier() = default;
void Multiplier::rest() {}
std::optional<double> Multiplier::rescue_rate() const {
    return std::nullopt;
}

}  // namespace ecbench
