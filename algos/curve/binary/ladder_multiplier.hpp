// The binary ladder as a Multiplier, on any field.
#pragma once

#include "algos/curve/binary/ladder.hpp"
#include "algos/multiplier.hpp"

namespace ecbench {

template <class F>
class BinaryLadder final : public Ladder {
public:
    BinaryLadder(const Curve& curve, int order_bits)
        : field_(curve), bits_(order_bits), fourth_root_b_(fourth_root_of_b<F>(curve)) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        field_.enter();
        for (std::size_t i = 0; i < problems.size(); ++i) {
            binary_ladder(results[i], problems[i].k, bits_, problems[i].point, fourth_root_b_);
        }
    }

    void recover(AffinePoint& out, const LadderPoints& ends, const AffinePoint& point) const override {
        field_.enter();
        recover_binary(out, F::from(ends[0]), F::from(ends[1]), F::from(ends[2]), F::from(ends[3]),
                       F::from(point.x), F::from(point.y));
    }

private:
    [[no_unique_address]] FieldOf<F> field_;
    int bits_;
    F fourth_root_b_;
};

}  // namespace ecbench
