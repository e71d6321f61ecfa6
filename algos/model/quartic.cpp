// The Jacobi quartic y² = x⁴ + 2ax² + 1 modulo p.
#include "algos/model/prime_reference.hpp"

namespace ecbench {
namespace {

class QuarticReference final : public PrimeReference {
public:
    using PrimeReference::PrimeReference;

    AffinePoint point(const mpz_class& x, const mpz_class& y) const override {
        return x == 0 && y == 1 ? kInfinity : Reference::point(x, y);
    }

    AffinePoint sum(Integer x1, Integer y1, Integer x2, Integer y2) const override {
        const mpz_class xx = reduce(x1 * x2);
        const mpz_class scale = inverse(1 - xx * xx);
        const mpz_class y = (1 + xx * xx) * (y1 * y2 + 2 * a_ * xx) + 2 * xx * (x1 * x1 + x2 * x2);
        return point(reduce((x1 * y2 + y1 * x2) * scale), reduce(y * scale * scale));
    }

private:
    mpz_class right_side(const mpz_class& x) const override { return x * x * (x * x + 2 * a_) + 1; }
};

CurveFault quartic_singularity(const Curve& curve) {
    const mpz_class a = to_integer(curve.a);
    return a * a % to_integer(curve.field.p) == 1 ? CurveFault{"a", "a is 1 or -1"} : CurveFault{};
}

}  // namespace

constinit const Model kJacobiQuartic{
    "jacobi-quartic", false, {"a"}, quartic_singularity, new_reference<QuarticReference>};

}  // namespace ecbench
