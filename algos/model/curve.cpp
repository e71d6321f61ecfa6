#include "algos/model/curve.hpp"

#include "algos/base/lists.hpp"

namespace ecbench {

bool Curve::same_parameters(const Curve& other) const {
    return model == other.model && field == other.field && a == other.a && b == other.b &&
           order == other.order && cofactor == other.cofactor && generator == other.generator;
}

A Curve::kind_of_a() const {
    if (a == Natural{}) return A::kZero;
    if (field.is_binary()) return a == Natural{{1}} ? A::kOne : A::kGeneral;
    Natural sum{{3}};
    sum.add(a);
    return sum == field.p ? A::kMinus3 : A::kGeneral;
}

bool Curve::can_halve() const {
    return field.is_binary() && field.modulus.degree % 2 == 1 && cofactor.words[0] % 4 == 2;
}

bool is_papers_curve(const Curve& curve) {
    return find_in(papers_curves(), &curve, [](const Curve& known) { return &known; }) != nullptr;
}

const Curve* built_in_twin(const Curve& curve) {
    return find_in(built_in_curves(), true, [&](const Curve& known) { return known.same_parameters(curve); });
}

}  // namespace ecbench
