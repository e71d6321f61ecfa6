#include "algos/model/curve.hpp"

#include "algos/base/lists.hpp"
#include "algos/model/tuned.hpp"
#include "algos/model/two_forms.hpp"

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

int tuned_index(const Curve& curve, bool with_a) {
    for (int i = 0; i < std::ssize(kTunedPolynomials); ++i) {
        if (curve.field.modulus == kTunedPolynomials[i] && (!with_a || curve.kind_of_a() != A::kGeneral))
            return i;
    }
    for (int i = 0; i < std::ssize(kTunedPrimes); ++i) {
        const auto& [p, a, other_models] = kTunedPrimes[i];
        if (curve.field.p != *p || (curve.model == &kWeierstrass ? curve.kind_of_a() != a : !other_models))
            continue;
        if (!TwoForms::exist(curve)) return i;
        const TwoForms forms(curve);
        if (forms.a24 == Natural{{kA24Of25519}} && forms.kind_of_a == A::kMinus1) return i;
    }
    return -1;
}

bool is_papers_curve(const Curve& curve) {
    return find_in(papers_curves(), &curve, [](const Curve& known) { return &known; }) != nullptr;
}

const Curve* built_in_twin(const Curve& curve) {
    return find_in(built_in_curves(), true, [&](const Curve& known) { return known.same_parameters(curve); });
}

}  // namespace ecbench
