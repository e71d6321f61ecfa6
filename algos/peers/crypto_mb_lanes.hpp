// The eight lanes of a call of crypto_mb. A lane that is left over repeats the first problem.
#pragma once

#include <array>
#include <functional>

#include "algos/engine/engine.hpp"

namespace ecbench {

inline constexpr std::size_t kMbLanes = 8;

/// For each lane, the address of the number that `pick` gives for the item that the lane has.
template <class Unit>
std::array<Unit*, kMbLanes> lane_pointers(auto items, auto pick) {
    std::array<Unit*, kMbLanes> pointers{};
    for (std::size_t i = 0; i < kMbLanes; ++i)
        pointers[i] = reinterpret_cast<Unit*>(&std::invoke(pick, items[i < items.size() ? i : 0]));
    return pointers;
}

template <class Base>
class InEights : public Base {
public:
    using Base::Base;

    std::size_t grain() const final { return kMbLanes; }
    Work work(std::size_t count) const final {
        return {.idle_lanes = (kMbLanes - count % kMbLanes) % kMbLanes};
    }

protected:
    static void for_each_eight(auto batch, auto call) {
        for (std::size_t i = 0; i < batch.size(); i += kMbLanes)
            call(batch.subspan(i, std::min(kMbLanes, batch.size() - i)));
    }
};

}  // namespace ecbench
