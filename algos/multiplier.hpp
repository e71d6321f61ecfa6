// The one call that `run`, `compute` and `verify` share.
#pragma once

#include <optional>
#include <span>

#include "algos/curve/curve.hpp"

namespace ecbench {

/// k is below the order. The point lies in the subgroup of that order, and is not neutral.
struct ScalarProblem {
    Natural k;
    AffinePoint point;
};

/// A prepared scalar multiplication. It owns its tables and threads, and serves one caller at a time.
class Multiplier {
public:
    Multiplier();
    Multiplier(const Multiplier&) = delete;
    Multiplier& operator=(const Multiplier&) = delete;
    virtual ~Multiplier();

    /// results[i] = problems[i].k · problems[i].point. Ours allocate nothing here.
    virtual void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) = 0;

    /// No call will come for a while: helper threads sleep until the next one.
    virtual void rest();

    /// For an algorithm that may fall back on a slower method: the share of multiplications so far that did.
    virtual std::optional<double> rescue_rate() const;
};

}  // namespace ecbench
