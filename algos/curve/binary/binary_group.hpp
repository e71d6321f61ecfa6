// Adds halving to the group of a binary coordinate system C.
#pragma once

#include "algos/curve/binary/halving.hpp"
#include "algos/curve/projective_group.hpp"

namespace ecbench {

template <CoordinateSystem C, class Inverter, class HalfTrace>
class BinaryGroup final : public ProjectiveGroup<C, Inverter, HalvingGroup> {
    using Base = ProjectiveGroup<C, Inverter, HalvingGroup>;
    using F = typename C::Field;

public:
    /// `half_trace` outlives the group. It may be null if nothing will be halved.
    BinaryGroup(const Curve& curve, const Inverter& inverter, const HalfTrace* half_trace)
        : Base(curve, inverter), half_trace_(half_trace) {}

    void first_half(Point& half, const AffinePoint& p) const override {
        this->field_.enter();
        Base::put(half, halve_affine(Base::load(p), *half_trace_, this->equation_));
    }

    void halve(Point& out, const Point& half, int times) const override {
        this->field_.enter();
        halve_repeatedly(out, Base::template get<Half<F>>(half), times, *half_trace_, this->equation_);
    }

    void add_half(Point& sum, const Point& half, bool subtract) const override {
        this->field_.enter();
        Base::add_entry(sum,
                        C::negate_if(C::half_to_entry(Base::template get<Half<F>>(half).point), subtract));
    }

private:
    const HalfTrace* half_trace_;
};

}  // namespace ecbench
