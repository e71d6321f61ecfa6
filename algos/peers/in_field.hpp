// For the libraries' fields, whose modulus is known only at run time.
#pragma once

#include <memory>

#include "algos/curve/projective_group.hpp"
#include "algos/multiplier.hpp"
#include "algos/parts/point_part.hpp"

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

/// What a library that has numbers and no curves offers as a peer.
inline std::vector<Operation> field_library_operations() {
    return {Operation::kScalarMul,   Operation::kModExp,      Operation::kModMul,
            Operation::kFieldMul,    Operation::kFieldSquare, Operation::kFieldInvert,
            Operation::kPointDouble, Operation::kPointAdd,    Operation::kPointMixedAdd};
}

inline constexpr auto kInverter = [](const auto& a) { return invert(a); };

/// A point operation in the coordinates C, whose constant() needs no arithmetic, on a library's field.
template <class C>
std::unique_ptr<Part> point_part_in_field(const Curve& curve, Operation operation) {
    auto group = std::make_unique<ProjectiveGroup<C, decltype(kInverter)>>(curve, kInverter);
    return std::make_unique<PartInField<typename C::Field::Field>>(
        curve, new PointPart(std::move(group), operation));
}

}  // namespace ecbench
