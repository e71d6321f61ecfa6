// Doubling and halving behind one interface, so that each right-to-left algorithm is written once.
#pragma once

#include <memory>

#include "algos/curve/group.hpp"
#include "algos/scalar/recoder.hpp"

namespace ecbench {

/// The points 2^i·P or P/2^(i + 1), for i = 0, 1, 2, ...
class Chain {
public:
    static Chain doublings(std::shared_ptr<const Group> group, const Endomorphism* glv = nullptr) {
        return {std::move(group), nullptr, glv};
    }
    static Chain halvings(const std::shared_ptr<const HalvingGroup>& group) {
        return {group, group.get(), nullptr};
    }

    const Group& group() const { return *group_; }
    bool halves() const { return halving_ != nullptr; }
    /// Whether digits may be for the images of its points.
    bool has_images() const { return glv_ != nullptr; }

    /// A recoder that leaves all of a scalar to this chain.
    Recoder sole_recoder(const Natural& order, int width) const {
        return {order, width, halves() ? Recoder::all_halvings(order) : 0, glv_};
    }
    /// The part of k that falls to this chain.
    void recode(Digits& digits, const Recoder& recoder, const Natural& k) const {
        halves() ? recoder.halving_digits(digits, k) : recoder.doubling_digits(digits, k);
    }
    void start(Point& link, const AffinePoint& p) const {
        halves() ? halving_->first_half(link, p) : group_->from_affine(link, p);
    }
    void advance(Point& out, const Point& link, int steps) const {
        halves() ? halving_->halve(out, link, steps) : group_->twice(out, link, steps);
    }
    void add(Point& sum, const Point& link, bool subtract) const {
        halves() ? halving_->add_half(sum, link, subtract) : group_->add(sum, sum, link, subtract);
    }

private:
    Chain(std::shared_ptr<const Group> group, const HalvingGroup* halving, const Endomorphism* glv)
        : group_(std::move(group)), halving_(halving), glv_(glv) {}

    std::shared_ptr<const Group> group_;
    const HalvingGroup* halving_;
    const Endomorphism* glv_;
};

}  // namespace ecbench
