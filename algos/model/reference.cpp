#include "algos/model/reference.hpp"

namespace ecbench {

std::unique_ptr<Reference> Reference::of(const Curve& curve) {
    return std::unique_ptr<Reference>(curve.model->new_reference(curve));
}

AffinePoint Reference::multiply(const mpz_class& k, const AffinePoint& p) const {
    AffinePoint sum = kInfinity;
    for (auto i = mpz_sizeinbase(k.get_mpz_t(), 2); i-- > 0;) {
        sum = add(sum, sum);
        if (mpz_tstbit(k.get_mpz_t(), i) != 0) sum = add(sum, p);
    }
    return sum;
}

AffinePoint Reference::repeat(Operation operation, int steps, const AffinePoint& start,
                              const AffinePoint& operand) const {
    if (operation == Operation::kPointAdd || operation == Operation::kPointMixedAdd)
        return add(start, multiply(steps, operand));
    if (is_point_operation(operation)) {
        const mpz_class order = to_integer(curve_.order);
        const mpz_class base = operation == Operation::kPointDouble ? mpz_class(2) : (order + 1) / 2;
        mpz_class factor;
        mpz_powm_ui(factor.get_mpz_t(), base.get_mpz_t(), steps, order.get_mpz_t());
        return multiply(factor, start);
    }
    AffinePoint value{.x = start.x};
    for (int i = 0; i < steps; ++i) value.x = field_step(operation, value.x, operand.x);
    return value;
}

PointFault Reference::check_on_curve(const mpz_class& x, const mpz_class& y) const {
    const mpz_class size = field_size();
    if (x < 0 || y < 0 || x >= size || y >= size) return PointFault::kOutOfRange;
    const AffinePoint p = point(x, y);
    return p.infinity || on_curve(p) ? PointFault::kNone : PointFault::kOffCurve;
}

PointFault Reference::check(const mpz_class& x, const mpz_class& y) const {
    if (const PointFault fault = check_on_curve(x, y); fault != PointFault::kNone) return fault;
    const AffinePoint p = point(x, y);
    return p.infinity || in_subgroup(p) ? PointFault::kNone : PointFault::kOutsideSubgroup;
}

bool Reference::in_subgroup(const AffinePoint& p) const {
    return (curve_.cofactor == Natural{{1}} && cofactor_is_certain()) ||
           vanishes(to_integer(curve_.order), p);
}

bool Reference::vanishes(const mpz_class& k, const AffinePoint& p) const {
    try {
        return multiply(k, p).infinity;
    } catch (const std::domain_error&) {
        return false;
    }
}

AffinePoint Reference::multiply_x(const mpz_class& k, const mpz_class& x) const {
    const std::optional<AffinePoint> p = lift(x);
    if (!p) throw std::domain_error("the curve has no point with this x");
    return x_of(multiply(k, *p));
}

}  // namespace ecbench
