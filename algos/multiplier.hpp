// The one call that `run`, `compute` and `verify` share.
#pragma once

#include <optional>
#include <span>

#include "algos/curve/curve.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// k is below the order. The point lies in the subgroup of that order, and is not neutral.
struct ScalarProblem {
    Natural k;
    AffinePoint point;
};

/// What one call asks of the vector multiplier.
struct LaneWork {
    MultiplyInstruction instruction = MultiplyInstruction::kNone;
    double instructions = 0;
    std::size_t idle_lanes = 0;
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

    /// Follows each multiply(), and is not timed. A peer that gives only x finds y here, and returns true.
    virtual bool complete(std::span<const ScalarProblem> problems, std::span<AffinePoint> results);

    /// For an algorithm in lanes: the work of a call with that many problems.
    virtual LaneWork lane_work(std::size_t count) const;

    /// No call will come for a while: helper threads sleep until the next one.
    virtual void rest();

    /// For an algorithm that may fall back on a slower method: the share of multiplications so far that did.
    virtual std::optional<double> rescue_rate() const;
};

/// X and Z of k·P, then of (k + 1)·P.
using LadderPoints = std::array<Natural, 4>;

/// A ladder on x alone, whose last part others can use too.
class Ladder : public Multiplier {
public:
    Ladder();
    ~Ladder() override;

    /// In constant time.
    virtual void recover(AffinePoint& out, const LadderPoints& ends, const AffinePoint& point) const = 0;
};

}  // namespace ecbench
