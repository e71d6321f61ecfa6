#include "algos/curve/curve.hpp"

#include <algorithm>

namespace ecbench {

bool Curve::same_parameters(const Curve& other) const {
    return form == other.form && modulus == other.modulus && p == other.p && a == other.a && b == other.b &&
           order == other.order && cofactor == other.cofactor && generator == other.generator;
}

bool Curve::has_usual_a() const {
    if (form != CurveForm::kWeierstrass) return form == CurveForm::kJacobiQuartic || a == Natural{{1}};
    Natural sum{{3}};
    sum.add(a);
    return sum == p;
}

bool Curve::is_tuned(bool with_a) const {
    const auto curves = built_in_curves();
    const bool field = std::any_of(curves.begin(), curves.end(), [&](const Curve& known) {
        return known.form == form && known.p == p && known.modulus == modulus;
    });
    return field && (has_usual_a() || (!with_a && form == CurveForm::kBinary));
}

bool Curve::can_halve() const {
    return form == CurveForm::kBinary && modulus.degree % 2 == 1 && cofactor.words[0] % 4 == 2;
}

const Curve* built_in_twin(const Curve& curve) {
    for (const Curve& known : built_in_curves()) {
        if (known.same_parameters(curve)) return &known;
    }
    return nullptr;
}

}  // namespace ecbench
