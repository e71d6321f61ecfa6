// The twisted Edwards curve ax² + y² = 1 + dx²y² modulo p.
#include "algos/model/prime_reference.hpp"

namespace ecbench {
namespace {

class EdwardsReference final : public PrimeReference {
public:
    explicit EdwardsReference(const Curve& curve)
        : PrimeReference(curve), a_(to_integer(curve.a)), d_(to_integer(curve.b)) {}

    AffinePoint point(const mpz_class& x, const mpz_class& y) const override {
        return x == 0 && y == 1 ? kInfinity : Reference::point(x, y);
    }

    AffinePoint add(const AffinePoint& p, const AffinePoint& q) const override {
        if (p.infinity) return q;
        if (q.infinity) return p;
        const mpz_class x1 = to_integer(p.x);
        const mpz_class y1 = to_integer(p.y);
        const mpz_class x2 = to_integer(q.x);
        const mpz_class y2 = to_integer(q.y);
        const mpz_class t = reduce(d_ * x1 * x2 * y1 * y2);
        const mpz_class scale = inverse(1 - t * t);
        return point(reduce((x1 * y2 + y1 * x2) * (1 - t) * scale),
                     reduce((y1 * y2 - a_ * x1 * x2) * (1 + t) * scale));
    }

private:
    mpz_class left_factor(const mpz_class& x) const override { return 1 - d_ * x * x; }
    mpz_class right_side(const mpz_class& x) const override { return 1 - a_ * x * x; }

    mpz_class a_;
    mpz_class d_;
};

CurveFault edwards_singularity(const Curve& curve) {
    if (curve.a == Natural{}) return {"a", "a is 0"};
    if (curve.b == Natural{}) return {"d", "d is 0"};
    return curve.a == curve.b ? CurveFault{"d", "a and d are equal"} : CurveFault{};
}

}  // namespace

constinit const Model kEdwards{
    "edwards", false, {"a", "d"}, edwards_singularity, [](const Curve& curve) -> Reference* {
        return new EdwardsReference(curve);
    }};

}  // namespace ecbench
