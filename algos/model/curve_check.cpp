// Whether a curve's parameters are what they claim to be.

#include <NTL/GF2XFactoring.h>
#include <fmt/core.h>

#include "algos/model/reference.hpp"

namespace ecbench {
namespace {

bool is_odd_prime(const mpz_class& n) {
    return n > 2 && mpz_probab_prime_p(n.get_mpz_t(), 32) != 0;
}

bool is_irreducible(const BinaryModulus& modulus) {
    NTL::GF2X f;
    for (const int exponent : {modulus.degree, modulus.taps[0], modulus.taps[1], modulus.taps[2], 0})
        NTL::SetCoeff(f, exponent);
    return NTL::IterIrredTest(f) != 0;
}

CurveFault check_range(const Curve& curve,
                       std::initializer_list<std::pair<std::string_view, Natural>> values) {
    const mpz_class size = Reference::of(curve)->field_size();
    for (const auto& [name, value] : values) {
        if (to_integer(value) < size) continue;
        return {name, fmt::format("{} is out of range: it must be below {}", name,
                                  curve.field.is_binary() ? fmt::format("2^{}", curve.field.bits()) : "p")};
    }
    return {};
}

}  // namespace

CurveFault check_equation(const Curve& curve) {
    if (curve.field.is_binary()) {
        if (!is_irreducible(curve.field.modulus)) return {"poly", "the polynomial is not irreducible"};
    } else if (const mpz_class p = to_integer(curve.field.p); p <= 3 || !is_odd_prime(p)) {
        return {"p", "p is not a prime above 3"};
    }
    const auto [a, b] = curve.model->coefficients;
    if (CurveFault fault = check_range(curve, {{a, curve.a}, {b, curve.b}}); !fault.cause.empty())
        return fault;
    const auto [parameter, cause] = curve.model->singularity(curve);
    return {parameter, cause.empty() ? "" : fmt::format("the curve is singular: {}", cause)};
}

CurveFault check_curve(Curve& curve) {
    const AffinePoint& g = curve.generator;
    if (CurveFault fault = check_equation(curve); !fault.cause.empty()) return fault;
    if (CurveFault fault = check_range(curve, {{"gx", g.x}, {"gy", g.y}}); !fault.cause.empty()) return fault;
    const auto reference = Reference::of(curve);
    const mpz_class size = reference->field_size();
    if (!reference->on_curve(g)) return {"gy", "the generator (gx, gy) is not on the curve"};
    if (reference->point(to_integer(g.x), to_integer(g.y)).infinity)
        return {"gx", "the generator is the neutral element"};
    const mpz_class order = to_integer(curve.order);
    if (!is_odd_prime(order))
        return {"order",
                "the order is not an odd prime, and the generator must have prime order; take a multiple "
                "of it that has, and move the rest of the order into the cofactor"};
    if (!reference->vanishes(order, g)) return {"order", "the generator does not have that order"};

    const mpz_class nearest = (size + 1 + order / 2) / order;
    if (curve.cofactor == Natural{}) {
        if (order * order <= 16 * size)
            return {"order", "an order this short does not fix the cofactor; give it"};
        curve.cofactor = to_natural(nearest);
    }
    const mpz_class points = order * to_integer(curve.cofactor);
    if (const mpz_class trace = size + 1 - points; trace * trace > 4 * size)
        return {"cofactor", "the order times the cofactor is outside Hasse's bound; is the cofactor " +
                                nearest.get_str() + "?"};
    if (curve.field.is_binary() && points % 2 != 0)
        return {"cofactor", "a binary curve has an even cofactor"};
    return {};
}

}  // namespace ecbench
