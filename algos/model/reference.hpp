// The judge of every result: textbook affine arithmetic on GMP and NTL. It shares the curves' parameters
// with the code under test, and nothing else.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "algos/base/integer.hpp"
#include "algos/base/operation.hpp"
#include "algos/base/uncopyable.hpp"
#include "algos/model/curve.hpp"

namespace ecbench {

struct CurveFault {
    std::string_view parameter;  ///< A key of a curve file.
    std::string cause;           ///< Empty if there is no fault.
};

/// Whether the parameters are what they claim to be: the first fault, or one with an empty cause. A cofactor
/// of 0 is replaced by the one that Hasse's bound gives. Nothing is said of the curve's strength.
CurveFault check_curve(Curve& curve);
/// The first part of that: the field and the coefficients. After it a Reference may be made.
CurveFault check_equation(const Curve& curve);

enum class PointFault { kNone, kOutOfRange, kOffCurve, kOutsideSubgroup };

class Reference : Uncopyable {
public:
    static std::unique_ptr<Reference> of(const Curve& curve);

    virtual ~Reference() = default;

    const Curve& curve() const { return curve_; }

    /// Throws std::domain_error where the sum has no affine form, which happens only outside the subgroup.
    virtual AffinePoint add(const AffinePoint& p, const AffinePoint& q) const = 0;
    /// k is not reduced, so this is right outside the subgroup too.
    AffinePoint multiply(const mpz_class& k, const AffinePoint& p) const;
    /// Whether k·p is neutral, for an odd k.
    bool vanishes(const mpz_class& k, const AffinePoint& p) const;
    /// The answer of x-only-mul, for an x that is in range.
    virtual AffinePoint multiply_x(const mpz_class& k, const mpz_class& x) const;

    /// What a lane of a Microbenchmark holds after that many steps.
    AffinePoint repeat(Operation operation, int steps, const AffinePoint& start,
                       const AffinePoint& operand) const;

    virtual bool on_curve(const AffinePoint& p) const = 0;
    /// What keeps (x, y) from being a point of the subgroup of prime order.
    PointFault check(const mpz_class& x, const mpz_class& y) const;
    /// The same without the subgroup.
    PointFault check_on_curve(const mpz_class& x, const mpz_class& y) const;
    /// The point (x, y) in the form that the algorithms use. A neutral (0, 1) becomes kInfinity.
    virtual AffinePoint point(const mpz_class& x, const mpz_class& y) const {
        return {to_natural(x), to_natural(y)};
    }
    /// One of the points of the curve with this x, which is in range. It may be outside the subgroup.
    virtual std::optional<AffinePoint> lift(const mpz_class& x) const = 0;
    /// The y of the one that SEC 1 compresses to that bit.
    virtual std::optional<mpz_class> decompress(const mpz_class& x, bool bit) const = 0;
    /// One step of a Microbenchmark's field operation. The half-trace comes without its constant term.
    virtual Natural field_step(Operation operation, const Natural& value, const Natural& operand) const = 0;
    /// Coordinates lie below this.
    virtual mpz_class field_size() const = 0;

protected:
    explicit Reference(const Curve& curve) : curve_(curve) {}

    /// Only for the shortest orders does Hasse's bound allow more than one small cofactor.
    bool cofactor_is_certain() const { return curve_.order.bit_length() > 16; }
    virtual bool in_subgroup(const AffinePoint& p) const;

private:
    const Curve& curve_;
};

template <class Kind>
Reference* new_reference(const Curve& curve) {
    return new Kind(curve);
}

}  // namespace ecbench
