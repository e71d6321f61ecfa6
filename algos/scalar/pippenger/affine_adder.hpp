// Many independent additions of affine points, which share one inversion. Variable time.
#pragma once

#include <cstddef>

#include "algos/engine/multiplier.hpp"

namespace ecbench {

/// A point is point_bytes() in the adder's own form, at any alignment. Only in the Edwards form, where that
/// is (0, 1), can it be neutral.
class AffineAdder : Uncopyable {
public:
    static constexpr std::size_t kMostEntered = 32;
    static constexpr std::size_t kMostPairs = 512;

    virtual ~AffineAdder() = default;

    virtual std::size_t point_bytes() const = 0;
    /// Writes the terms' points in a row, and unless `images` is null, their images under GLV's map.
    virtual void enter(std::byte* points, std::byte* images, const ScalarProblem* terms,
                       std::size_t count) = 0;
    virtual void leave(AffinePoint& out, const std::byte* point) = 0;

    /// Notes p ± q as the pair at that place. They may be equal or opposite.
    virtual void stage(std::size_t place, const std::byte* p, const std::byte* q, bool subtract) = 0;
    /// Writes the sums of the first pairs in a row, and says which are left out for being neutral.
    virtual void add(std::byte* sums, bool* neutral, std::size_t count) = 0;
};

}  // namespace ecbench
