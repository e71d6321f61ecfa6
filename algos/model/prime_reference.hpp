// What the references of curves over a prime field share, on GMP.
#pragma once

#include "algos/model/reference.hpp"
#include "algos/model/square_root.hpp"

namespace ecbench {

/// A curve f(x)·y² = g(x) modulo p.
class PrimeReference : public Reference {
public:
    explicit PrimeReference(const Curve& curve)
        : Reference(curve), a_(to_integer(curve.a)), b_(to_integer(curve.b)), p_(to_integer(curve.field.p)) {}

    AffinePoint add(const AffinePoint& p, const AffinePoint& q) const final {
        if (p.infinity || q.infinity) return p.infinity ? q : p;
        return sum(to_integer(p.x), to_integer(p.y), to_integer(q.x), to_integer(q.y));
    }

    std::optional<AffinePoint> lift(const mpz_class& x) const override {
        const std::optional<mpz_class> y = ordinate(x);
        return y ? std::optional(point(x, *y)) : std::nullopt;
    }

    std::optional<mpz_class> decompress(const mpz_class& x, bool bit) const override {
        const std::optional<mpz_class> y = ordinate(x);
        if (!y || (*y == 0 && bit)) return std::nullopt;
        return (*y % 2 != 0) == bit ? *y : p_ - *y;
    }

    Natural field_step(Operation operation, const Natural& value, const Natural& operand) const override {
        const mpz_class v = to_integer(value);
        if (operation == Operation::kFieldInvert) return to_natural(reduce(inverse(v) + to_integer(operand)));
        return to_natural(reduce(v * (operation == Operation::kFieldSquare ? v : to_integer(operand))));
    }

    mpz_class field_size() const override { return p_; }

protected:
    using Integer = const mpz_class&;

    virtual AffinePoint sum(Integer x1, Integer y1, Integer x2, Integer y2) const = 0;
    virtual mpz_class left_factor(const mpz_class& /*x*/) const { return 1; }
    virtual mpz_class right_side(const mpz_class& x) const = 0;

    bool on_curve(const AffinePoint& p) const override {
        const mpz_class x = to_integer(p.x);
        const mpz_class y = to_integer(p.y);
        return reduce(left_factor(x) * y * y - right_side(x)) == 0;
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

    mpz_class a_;
    mpz_class b_;

private:
    std::optional<mpz_class> ordinate(const mpz_class& x) const {
        const mpz_class factor = reduce(left_factor(x));
        return factor == 0 ? std::nullopt : square_root_modulo(reduce(right_side(x) * inverse(factor)), p_);
    }

    mpz_class p_;
};

}  // namespace ecbench
