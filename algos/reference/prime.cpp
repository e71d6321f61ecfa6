// Weierstrass curves and Jacobi quartics on GMP.
#include "algos/reference/reference.hpp"

namespace ecbench {
namespace {

/// A curve y² = g(x) modulo p.
class PrimeReference : public Reference {
public:
    std::optional<AffinePoint> lift(const mpz_class& x) const override {
        const mpz_class square = reduce(right_side(x));
        if (mpz_legendre(square.get_mpz_t(), p_.get_mpz_t()) < 0) return std::nullopt;
        return point(x, square_root(square));
    }

    Natural field_step(Operation operation, const Natural& value, const Natural& operand) const override {
        const mpz_class v = to_integer(value);
        if (operation == Operation::kFieldInvert) return to_natural(reduce(inverse(v) + to_integer(operand)));
        return to_natural(reduce(v * (operation == Operation::kFieldSquare ? v : to_integer(operand))));
    }

    mpz_class field_size() const override { return p_; }

protected:
    explicit PrimeReference(const Curve& curve) : Reference(curve), p_(to_integer(curve.p)) {}

    virtual mpz_class right_side(const mpz_class& x) const = 0;

    bool on_curve(const AffinePoint& p) const override {
        const mpz_class y = to_integer(p.y);
        return reduce(y * y - right_side(to_integer(p.x))) == 0;
    }

    mpz_class reduce(mpz_class n) const {
        mpz_mod(n.get_mpz_t(), n.get_mpz_t(), p_.get_mpz_t());
        return n;
    }

    mpz_class inverse(mpz_class n) const {
        if (mpz_invert(n.get_mpz_t(), n.get_mpz_t(), p_.get_mpz_t()) == 0)
            throw std::domain_error("division by 0");
        return n;
    }

private:
    /// Cipolla: with d = t² - n not a square, √n = (t + √d)^((p + 1)/2).
    mpz_class square_root(const mpz_class& n) const {
        if (n == 0) return n;
        mpz_class t = 0;
        mpz_class d = reduce(-n);
        while (mpz_legendre(d.get_mpz_t(), p_.get_mpz_t()) >= 0) {
            ++t;
            d = reduce(t * t - n);
        }
        const mpz_class exponent = (p_ + 1) / 2;
        std::pair<mpz_class, mpz_class> power{1, 0};
        auto& [u, v] = power;
        for (auto i = mpz_sizeinbase(exponent.get_mpz_t(), 2); i-- > 0;) {
            power = {reduce(u * u + v * v * d), reduce(2 * u * v)};
            if (mpz_tstbit(exponent.get_mpz_t(), i) != 0) power = {reduce(u * t + v * d), reduce(u + v * t)};
        }
        return u;
    }

    mpz_class p_;
};

class Weierstrass final : public PrimeReference {
public:
    explicit Weierstrass(const Curve& curve)
        : PrimeReference(curve), a_(to_integer(curve.a)), b_(to_integer(curve.b)) {}

    AffinePoint add(const AffinePoint& p, const AffinePoint& q) const override {
        if (p.infinity) return q;
        if (q.infinity) return p;
        const mpz_class x1 = to_integer(p.x);
        const mpz_class y1 = to_integer(p.y);
        const mpz_class x2 = to_integer(q.x);
        const mpz_class y2 = to_integer(q.y);
        if (x1 == x2 && reduce(y1 + y2) == 0) return kInfinity;
        const mpz_class slope =
            x1 == x2 ? reduce((3 * x1 * x1 + a_) * inverse(2 * y1)) : reduce((y2 - y1) * inverse(x2 - x1));
        const mpz_class x = reduce(slope * slope - x1 - x2);
        return point(x, reduce(slope * (x1 - x) - y1));
    }

private:
    mpz_class right_side(const mpz_class& x) const override { return x * x * x + a_ * x + b_; }

    mpz_class a_;
    mpz_class b_;
};

class JacobiQuartic final : public PrimeReference {
public:
    explicit JacobiQuartic(const Curve& curve) : PrimeReference(curve), a_(to_integer(curve.a)) {}

    AffinePoint point(const mpz_class& x, const mpz_class& y) const override {
        return x == 0 && y == 1 ? kInfinity : Reference::point(x, y);
    }

    /// Throws std::domain_error where the sum has no affine form, which happens only outside the subgroup.
    AffinePoint add(const AffinePoint& p, const AffinePoint& q) const override {
        if (p.infinity) return q;
        if (q.infinity) return p;
        const mpz_class x1 = to_integer(p.x);
        const mpz_class y1 = to_integer(p.y);
        const mpz_class x2 = to_integer(q.x);
        const mpz_class y2 = to_integer(q.y);
        const mpz_class xx = reduce(x1 * x2);
        const mpz_class scale = inverse(1 - xx * xx);
        const mpz_class y = (1 + xx * xx) * (y1 * y2 + 2 * a_ * xx) + 2 * xx * (x1 * x1 + x2 * x2);
        return point(reduce((x1 * y2 + y1 * x2) * scale), reduce(y * scale * scale));
    }

private:
    mpz_class right_side(const mpz_class& x) const override { return x * x * (x * x + 2 * a_) + 1; }

    bool in_subgroup(const AffinePoint& p) const override {
        try {
            return Reference::in_subgroup(p);
        } catch (const std::domain_error&) {
            return false;
        }
    }

    mpz_class a_;
};

}  // namespace

std::unique_ptr<Reference> prime_reference(const Curve& curve) {
    if (curve.form == CurveForm::kJacobiQuartic) return std::make_unique<JacobiQuartic>(curve);
    return std::make_unique<Weierstrass>(curve);
}

}  // namespace ecbench
