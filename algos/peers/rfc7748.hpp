// A library's X25519 or X448, as an engine of x-only-mul.
#pragma once

#include "algos/base/named_fields.hpp"
#include "algos/engine/multiplier.hpp"
#include "algos/inputs/x_only.hpp"

namespace ecbench {

/// Whether that is the curve of the function, whatever its generator.
inline bool is_curve_of_x25519(const Curve& curve) {
    return curve.model == &kMontgomeryCurve && curve.field.p == kPrime25519 && curve.a == Natural{{486662}} &&
           curve.cofactor == Natural{{8}};
}
inline bool is_curve_of_x448(const Curve& curve) {
    return curve.model == &kMontgomeryCurve && curve.field.p == kPrime448 && curve.a == Natural{{156326}} &&
           curve.cofactor == Natural{{4}};
}

/// The functions read and write little-endian bytes, which a Natural is, and give zeros for the neutral
/// element.
class Rfc7748Multiplier : public Multiplier {
public:
    explicit Rfc7748Multiplier(const Curve& curve) : curve_(curve) {}

    std::string why_inapplicable(ScalarBatch problem) final {
        const Natural& k = problem.problems[0].k;
        return clamped(curve_, k) == k
                   ? ""
                   : "this library clamps its scalar as RFC 7748 says, and so takes only a clamped one";
    }

    void compute(ScalarBatch batch) final {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Natural x;
            multiply(x, batch.problems[i], i);
            batch.results[i] = {.x = x, .infinity = x == Natural{}};
        }
    }

protected:
    /// x starts as 0. The problem has that place in its batch.
    virtual void multiply(Natural& x, const ScalarProblem& problem, std::size_t place) = 0;

private:
    const Curve& curve_;
};

/// For a library that has it as one function of a result, a scalar and a point.
class X25519Function final : public Rfc7748Multiplier {
public:
    using Function = int(void*, const void*, const void*);

    X25519Function(const Curve& curve, Function* function) : Rfc7748Multiplier(curve), function_(function) {}

private:
    void multiply(Natural& x, const ScalarProblem& problem, std::size_t /*place*/) override {
        function_(&x, &problem.k, &problem.point.x);
    }

    Function* function_;
};

}  // namespace ecbench
