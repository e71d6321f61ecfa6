// For the libraries' fields, whose modulus is known only at run time.
#pragma once

#include <memory>

#include "algos/multiplier.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// A Ladder that enters its Field whenever it computes.
template <class Field, class Ladder>
class InField final : public Multiplier {
public:
    explicit InField(const Curve& curve, auto&... more) : field_(curve, more...) {
        field_.enter();
        ladder_ = std::make_unique<Ladder>(curve, curve.order.bit_length());
    }

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        field_.enter();
        ladder_->multiply(problems, results);
    }

private:
    Field field_;
    std::unique_ptr<Ladder> ladder_;
};

/// The same for a Part, which it takes over.
template <class Field>
class PartInField final : public Part {
public:
    PartInField(const Curve& curve, Part* part, auto&... more) : part_(part), field_(curve, more...) {}

    void load(std::span<const AffinePoint> lanes, const AffinePoint& operand) override {
        entered().load(lanes, operand);
    }
    void run(int steps) override { entered().run(steps); }
    void store(std::span<AffinePoint> lanes) const override { entered().store(lanes); }

private:
    Part& entered() const {
        field_.enter();
        return *part_;
    }

    std::unique_ptr<Part> part_;
    mutable Field field_;
};

}  // namespace ecbench
