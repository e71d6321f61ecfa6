#include "algos/inputs/x_only.hpp"

#include <set>

namespace ecbench {
namespace {

/// 0, ±1, a few on either curve, and what is left of those without their part of large order.
std::set<mpz_class> special_abscissas(const Reference& reference) {
    const mpz_class p = reference.field_size();
    std::set<mpz_class> all{p - 1, p - 2};
    for (int x = 0; x < 10; ++x) {
        all.insert(x % p);
        if (reference.lift(x % p))
            all.insert(to_integer(reference.multiply_x(to_integer(reference.curve().order), x % p).x));
    }
    return all;
}

}  // namespace

Natural clamped(const Curve& curve, Natural k) {
    const int top = curve.field.bits() - 1;
    if (k.bit(top) == 0) k.flip(top);
    k.subtract(to_natural(to_integer(k) % to_integer(curve.cofactor)));
    return k;
}

Natural random_x_only_scalar(const Curve& curve, Random& random) {
    return curve.model == &kMontgomeryCurve ? clamped(curve, random.nonzero_below(curve.field.p))
                                            : random.nonzero_below(curve.order);
}

std::vector<ScalarProblem> random_x_only_problems(const Reference& reference, Word seed, std::size_t count) {
    std::vector<ScalarProblem> problems = random_problems(reference, seed, count);
    Random random(seed, "x-only");
    for (ScalarProblem& problem : problems)
        problem = {random_x_only_scalar(reference.curve(), random), x_of(problem.point)};
    return problems;
}

ProblemSet x_only_edge_problems(const Reference& reference) {
    const Curve& curve = reference.curve();
    ProblemSet set = edge_problems(reference);
    for (ScalarProblem& problem : set.problems) problem.point = x_of(problem.point);
    for (AffinePoint& point : set.expected) point = x_of(point);
    if (curve.model != &kMontgomeryCurve) return set;

    const mpz_class order = to_integer(curve.order);
    const mpz_class longest = (mpz_class(1) << curve.field.bits()) - 1;
    Random random(0, "edges");
    for (const mpz_class& x : special_abscissas(reference)) {
        for (const mpz_class& k : std::array<mpz_class, 8>{0, 1, 2, 3, 4, order, longest,
                                                           to_integer(random_x_only_scalar(curve, random))}) {
            set.problems.push_back({to_natural(k), {.x = to_natural(x)}});
            set.expected.push_back(reference.multiply_x(k, x));
        }
    }
    return set;
}

}  // namespace ecbench
