#include "algos/inputs/scalar.hpp"

#include "algos/base/random.hpp"
#include "algos/curve/endomorphism.hpp"

namespace ecbench {
namespace {

/// Adds k·G for `count` consecutive k, at one addition each.
void add_run(ProblemSet& set, const Reference& reference, mpz_class first, int count) {
    const Curve& curve = reference.curve();
    mpz_mod(first.get_mpz_t(), first.get_mpz_t(), to_integer(curve.order).get_mpz_t());
    AffinePoint product = reference.multiply(first, curve.generator);
    for (int i = 0; i < count; ++i) {
        set.problems.push_back({to_natural((first + i) % to_integer(curve.order)), curve.generator});
        set.expected.push_back(product);
        product = reference.add(product, curve.generator);
    }
}

std::vector<mpz_class> patterned_scalars(const mpz_class& order, int bits) {
    const mpz_class one = 1;
    const mpz_class ones = (one << (bits - 1)) - 1;
    std::vector<mpz_class> scalars{ones,     ones / 3, ones / 5, ones >> (bits / 2) << (bits / 2),
                                   ones + 1, ones + 2};
    for (const int position : {47, 48, 64, 128, bits / 2, bits - 2}) {
        scalars.emplace_back(one << position);
        scalars.emplace_back((one << position) - 1);
    }
    // Halving multiplies the scalar by a power of 2 first. These land on the edges after that.
    const mpz_class half = (order + 1) / 2;
    for (const int shift : {bits / 2, bits, bits + 1}) {
        mpz_class inverse;
        mpz_powm_ui(inverse.get_mpz_t(), half.get_mpz_t(), shift, order.get_mpz_t());
        for (const mpz_class& target : {one, ones, mpz_class(order - 1), mpz_class(6 * (order - 1))}) {
            scalars.emplace_back(inverse * target % order);
        }
    }
    return scalars;
}

/// Scalars u + vλ whose halves are 0, equal, opposite or small, and those at the corners and the edges of the
/// cell that the halves stay in, where rounding turns.
std::vector<mpz_class> split_scalars(const Endomorphism& map, const mpz_class& order) {
    const mpz_class lambda = to_integer(map.lambda);
    const mpz_class large = (mpz_class(1) << std::max(0, map.bits - 3)) - 1;
    std::vector<std::array<mpz_class, 2>> pairs{{0, 1},     {0, 2},     {0, -1},        {1, 1},
                                                {1, -1},    {2, 1},     {2, 2},         {1, 2},
                                                {0, large}, {large, 0}, {large, large}, {large, -large}};
    const auto coordinate = [&](int i, int j) {
        const Natural& n = map.basis.at(i).at(j);
        return mpz_class(to_integer(n) - (mpz_class(n.bit(Natural::kBits - 1)) << Natural::kBits));
    };
    for (const auto& [first, second] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
        for (const int offset : {-1, 0, 1})
            pairs.push_back({(first * coordinate(0, 0) + second * coordinate(1, 0)) / 2 + offset,
                             (first * coordinate(0, 1) + second * coordinate(1, 1)) / 2});
    }
    std::vector<mpz_class> scalars;
    scalars.reserve(pairs.size());
    for (const auto& [u, v] : pairs) scalars.emplace_back(((u + v * lambda) % order + order) % order);
    return scalars;
}

/// The first point of the subgroup at or past `x`, going in `direction`. With a large cofactor there may be
/// none in reach, and the generator stands in.
AffinePoint point_near(const Reference& reference, mpz_class x, int direction) {
    for (int tries = 0; tries < 64 && x >= 0 && x < reference.field_size(); ++tries, x += direction) {
        const auto p = reference.lift(x);
        if (p && !p->infinity && reference.check(x, to_integer(p->y)) == PointFault::kNone) return *p;
    }
    return reference.curve().generator;
}

}  // namespace

void ProblemSet::add(const Reference& reference, const ScalarProblem& problem) {
    problems.push_back(problem);
    expected.push_back(reference.multiply(to_integer(problem.k), problem.point));
}

std::vector<ScalarProblem> random_problems(const Reference& reference, Word seed, std::size_t count) {
    const Curve& curve = reference.curve();
    Random random(seed, curve.name);
    const auto random_point = [&] {
        return reference.multiply(to_integer(random.nonzero_below(curve.order)), curve.generator);
    };
    const AffinePoint step = random_point();
    AffinePoint point = random_point();
    std::vector<ScalarProblem> problems;
    while (problems.size() < count) {
        if (!point.infinity) problems.push_back({random.nonzero_below(curve.order), point});
        point = reference.add(point, step);
    }
    return problems;
}

ProblemSet edge_problems(const Reference& reference) {
    const Curve& curve = reference.curve();
    const mpz_class order = to_integer(curve.order);
    ProblemSet set;
    add_run(set, reference, 0, 41);
    add_run(set, reference, 125, 6);  // Around the largest digit of the widest window.
    add_run(set, reference, order / 2 - 2, 6);
    add_run(set, reference, order - 40, 40);
    for (const mpz_class& k : patterned_scalars(order, curve.order.bit_length())) {
        set.add(reference, {to_natural(k % order), curve.generator});
    }
    for (const Endomorphism* map : {Endomorphism::glv(curve), Endomorphism::frobenius(curve)}) {
        if (map == nullptr) continue;
        for (const mpz_class& k : split_scalars(*map, order))
            set.add(reference, {to_natural(k), curve.generator});
    }
    Random random(0, "edges");
    for (const AffinePoint& p :
         {point_near(reference, 0, 1), point_near(reference, reference.field_size() - 1, -1)}) {
        for (const mpz_class& k :
             {mpz_class(0), mpz_class(1), mpz_class(2), mpz_class(3), mpz_class(order - 1)}) {
            set.add(reference, {to_natural(k % order), p});
        }
        const ScalarProblem forwards{random.nonzero_below(curve.order), p};
        set.add(reference, forwards);
        // The same point as a result, which must come out fully reduced.
        mpz_class inverse;
        mpz_invert(inverse.get_mpz_t(), to_integer(forwards.k).get_mpz_t(), order.get_mpz_t());
        set.add(reference, {to_natural(inverse), set.expected.back()});
    }
    return set;
}

}  // namespace ecbench
