// Counts do not depend on who does the arithmetic. NTL and GMP take their modulus at run time, so two
// instantiations serve every curve.
#include "algos/counting/counting.hpp"

#include "algos/counting/counted.hpp"
#include "algos/curve/binary/binary_group.hpp"
#include "algos/curve/binary/ladder_multiplier.hpp"
#include "algos/curve/prime/jacobian.hpp"
#include "algos/curve/prime/ladder.hpp"
#include "algos/curve/prime/quartic.hpp"
#include "algos/curve/prime/three_multipliers.hpp"
#include "algos/parts/field_part.hpp"
#include "algos/peers/field_library.hpp"
#include "algos/peers/gmp_field.hpp"
#include "algos/peers/ntl_field.hpp"

namespace ecbench {
namespace {

using Binary = Counted<NtlElement>;
using Prime = Counted<GmpElement>;

constexpr auto kHalfTrace = [](const auto& a) { return half_trace(a); };

std::unique_ptr<Group> group_on_counted_field(const Curve& curve, Coordinates coordinates) {
    if (curve.form == CurveForm::kBinary)
        return std::unique_ptr<Group>(new_binary_group<Binary>(curve, coordinates, kInverter, &kHalfTrace));
    if (coordinates == Coordinates::kXxyzz) return library_group<Quartic<Prime>>(curve);
    if (coordinates == Coordinates::kThreeMultipliers) return library_group<ThreeMultipliers<Prime>>(curve);
    return library_group<Jacobian<Prime>>(curve);
}

template <class Ladder>
class CountingLadder final : public Multiplier {
public:
    CountingLadder(const Curve& curve, OperationCounts& counts)
        : counts_(active_counts = &counts), ladder_(curve, curve.order.bit_length()) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        active_counts = counts_;
        ladder_.multiply(problems, results);
    }

private:
    OperationCounts* counts_;
    Ladder ladder_;
};

class CountingPart final : public Part {
public:
    CountingPart(Part* part, OperationCounts& counts) : part_(part), counts_(counts) {}

    void load(std::span<const AffinePoint> lanes, const AffinePoint& operand) override {
        part_->load(lanes, operand);
    }
    void run(int steps) override {
        active_counts = &counts_;
        part_->run(steps);
    }
    void store(std::span<AffinePoint> lanes) const override { part_->store(lanes); }

private:
    std::unique_ptr<Part> part_;
    OperationCounts& counts_;
};

/// Counts the point operations on their way to the group that counts field operations.
class CountingGroup final : public HalvingGroup {
public:
    CountingGroup(const Curve& curve, Coordinates coordinates, OperationCounts& counts) : counts_(counts) {
        active_counts = &counts_;
        group_ = group_on_counted_field(curve, coordinates);
    }

    std::size_t point_bytes() const override { return group_->point_bytes(); }
    void set_neutral(Point& out) const override { group().set_neutral(out); }
    void from_affine(Point& out, const AffinePoint& p) const override { group().from_affine(out, p); }
    void to_affine(AffinePoint& out, const Point& p) const override { group().to_affine(out, p); }
    void make_table(std::span<Point> points) const override { group().make_table(points); }

    void twice(Point& out, const Point& p, int times) const override {
        group().twice(out, p, times);
        counts_[Count::kDouble] += times;
    }

    void add(Point& out, const Point& p, const Point& q, bool subtract) const override {
        addition(Count::kAdd, [&] { group().add(out, p, q, subtract); });
    }

    void twice_add(Point& sum, int times, const Point& entry, bool subtract) const override {
        addition(Count::kMixedAdd, [&] { group().twice_add(sum, times, entry, subtract); });
        counts_[Count::kDouble] += times;
    }

    void first_half(Point& half, const AffinePoint& p) const override {
        halving().first_half(half, p);
        ++counts_[Count::kHalve];
    }

    void halve(Point& out, const Point& half, int times) const override {
        halving().halve(out, half, times);
        counts_[Count::kHalve] += times;
    }

    void add_half(Point& sum, const Point& half, bool subtract) const override {
        addition(Count::kMixedAdd, [&] { halving().add_half(sum, half, subtract); });
    }

private:
    const Group& group() const {
        active_counts = &counts_;
        return *group_;
    }
    const HalvingGroup& halving() const { return dynamic_cast<const HalvingGroup&>(group()); }

    /// Adding to the neutral element is a copy, and does not count. Every real addition multiplies.
    template <class Add>
    void addition(Count kind, Add add) const {
        const std::uint64_t products = counts_[Count::kMultiply];
        add();
        if (counts_[Count::kMultiply] != products) ++counts_[kind];
    }

    OperationCounts& counts_;
    std::unique_ptr<Group> group_;
};

}  // namespace

std::unique_ptr<HalvingGroup> counting_group(const Curve& curve, Coordinates coordinates,
                                             OperationCounts& counts) {
    return std::make_unique<CountingGroup>(curve, coordinates, counts);
}

std::unique_ptr<Multiplier> counting_ladder(const Curve& curve, OperationCounts& counts) {
    if (curve.form == CurveForm::kBinary)
        return std::make_unique<CountingLadder<BinaryLadder<Binary>>>(curve, counts);
    return std::make_unique<CountingLadder<PrimeLadder<Prime>>>(curve, counts);
}

std::unique_ptr<Part> counting_field_part(const Curve& curve, Operation operation, OperationCounts& counts) {
    Part* part = curve.form == CurveForm::kBinary
                     ? new_binary_field_part<Binary>(curve, operation, &kHalfTrace)
                     : new_common_field_part<Prime>(curve, operation);
    return std::make_unique<CountingPart>(part, counts);
}

}  // namespace ecbench
