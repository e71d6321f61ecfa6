// The binary ladder as a Multiplier, on any field.
#pragma once

#include "algos/curve/binary/ladder.hpp"
#include "algos/multiplier.hpp"

namespace ecbench {

template <class F>
class BinaryLadder final : public Multiplier {
public:
    BinaryLadder(const Curve& curve, int order_bits) : bits_(order_bits), fourth_root_b_(F::from(curve.b)) {
        for (int i = 0; i < curve.modulus.degree - 2; ++i) fourth_root_b_ = square(fourth_root_b_);
    }

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        for (std::size_t i = 0; i < problems.size(); ++i) {
            binary_ladder(results[i], problems[i].k, bits_, problems[i].point, fourth_root_b_);
        }
    }

private:
    int bits_;
    F fourth_root_b_;
};

}  // namespace ecbench
