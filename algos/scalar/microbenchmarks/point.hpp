// A Microbenchmark on any group.
#pragma once

#include <memory>
#include <vector>

#include "algos/curve/group.hpp"
#include "algos/engine/microbenchmark.hpp"

namespace ecbench {

/// Calls the Group as the scalar multiplications do.
class PointBenchmark final : public Microbenchmark {
public:
    /// For halving, the group must be a HalvingGroup.
    PointBenchmark(std::unique_ptr<Group> group, Operation operation)
        : operation_(operation),
          group_(std::move(group)),
          halving_(operation == Operation::kPointHalve ? &dynamic_cast<const HalvingGroup&>(*group_)
                                                       : nullptr) {}

    void set_up(Batch batch) override {
        const std::span lanes = batch[0].starts;
        lanes_.resize(lanes.size());
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            halving_ ? halving_->first_half(lanes_[i], lanes[i]) : group_->from_affine(lanes_[i], lanes[i]);
        }
        group_->from_affine(operand_, batch[0].operand);
        if (operation_ == Operation::kPointMixedAdd) group_->make_table({&operand_, 1});
    }

    void compute(Batch batch) override {
        const int steps = batch[0].steps;
        // A chain of doublings or halvings is one call, as it is between two digits.
        const bool one_call = lanes_.size() == 1 && (halving_ || operation_ == Operation::kPointDouble);
        const int times = one_call ? steps : 1;
        for (int done = 0; done < steps; done += times) {
            for (Point& p : lanes_) {
                if (operation_ == Operation::kPointDouble) group_->twice(p, p, times);
                if (operation_ == Operation::kPointAdd) group_->add(p, p, operand_, false);
                if (operation_ == Operation::kPointMixedAdd) group_->twice_add(p, 0, operand_, false);
                if (halving_) halving_->halve(p, p, times);
            }
        }
    }

    bool complete(Batch batch) override {
        const std::span lanes = batch[0].ends;
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            Point p = lanes_[i];
            if (halving_) {
                // Doubling undoes the halving that set_up() took.
                group_->set_neutral(p);
                halving_->add_half(p, lanes_[i], false);
                group_->twice(p, p, 1);
            }
            group_->to_affine(lanes[i], p);
        }
        return false;
    }

private:
    Point operand_{};
    Operation operation_;
    std::unique_ptr<const Group> group_;
    const HalvingGroup* halving_;
    std::vector<Point> lanes_;
};

}  // namespace ecbench
