// Defined here so that no file built for a wider instruction set emits a copy.
#include "algos/multiplier.hpp"

namespace ecbench {

Multiplier::Multiplier() = default;
Multiplier::~Multiplier() = default;
void Multiplier::rest() {}
std::optional<double> Multiplier::rescue_rate() const {
    return std::nullopt;
}

bool Multiplier::complete(std::span<const ScalarProblem> /*problems*/, std::span<AffinePoint> /*results*/) {
    return false;
}

LaneWork Multiplier::lane_work(std::size_t /*count*/) const {
    return {};
}

Ladder::Ladder() = default;
Ladder::~Ladder() = default;

}  // namespace ecbench
