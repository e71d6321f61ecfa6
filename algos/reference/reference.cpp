#include "algos/reference/reference.hpp"

namespace ecbench {

std::unique_ptr<Reference> Reference::of(const Curve& curve) {
    return curve.form == CurveForm::kBinary ? binary_reference(curve) : prime_reference(curve);
}

AffinePoint Reference::multiply(const mpz_class& k, const AffinePoint& p) const {
    AffinePoint sum = kInfinity;
    for (auto i = mpz_sizeinbase(k.get_mpz_t(), 2); i-- > 0;) {
        sum = add(sum, sum);
        if (mpz_tstbit(k.get_mpz_t(), i) != 0) sum = add(sum, p);
    }
    return sum;
}

PointFault Reference::check(const mpz_class& x, const mpz_class& y) const {
    const mpz_class size = field_size();
    if (x < 0 || y < 0 || x >= size || y >= size) return PointFault::kOutOfRange;
    const AffinePoint p = point(x, y);
    if (p.infinity) return PointFault::kNone;
    if (!on_curve(p)) return PointFault::kOffCurve;
    return in_subgroup(p) ? PointFault::kNone : PointFault::kOutsideSubgroup;
}

bool Reference::in_subgroup(const AffinePoint& p) const {
    return (curve_.cofactor == Natural{{1}} && cofactor_is_certain()) ||
           multiply(to_integer(curve_.order), p).infinity;
}

}  // namespace ecbench
