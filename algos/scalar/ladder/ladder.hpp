// Montgomery's ladder on x alone, in two parts that algorithms combine.
#pragma once

#include "algos/engine/multiplier.hpp"

namespace ecbench {

/// X and Z of k·P, then of (k + 1)·P.
using LadderPoints = std::array<Natural, 4>;

/// How many bits a scalar has, in scalar-mul or in x-only-mul.
int ladder_bits(const Curve& curve, bool x_only);
/// k xor k/2.
Natural changes_of(const Natural& k);
/// The answer of x-only-mul, from X/Z and whether Z is 0.
void finish_x_only(AffinePoint& out, const Natural& x, bool z_is_zero, const ScalarProblem& problem);

/// A whole ladder, whose first and last parts others can use too. All are constant time.
class Ladder : public Multiplier {
public:
    /// The point in the form that the steps work on.
    virtual AffinePoint start(const AffinePoint& point) const = 0;
    /// The problem has the point in that form.
    virtual void recover(AffinePoint& out, const LadderPoints& ends, const ScalarProblem& problem) const = 0;
};

/// A ladder up to the recovery of y.
class LadderSteps : Uncopyable {
public:
    virtual ~LadderSteps() = default;

    /// Takes the scalar's lowest `bits` bits.
    virtual void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const = 0;
    virtual Work work_of_step() const = 0;
};

}  // namespace ecbench
