#pragma once

#include "algos/curve/weierstrass/ladder.hpp"
#include "algos/curve/weierstrass/odd_multiples.hpp"

namespace ecbench {

/// All the formulas of a Weierstrass curve on the lanes L, of which there may be just one. Every form has
/// such a struct, and an algorithm is a template over it.
template <class L, A Known>
struct WeierstrassFormulas {
    static constexpr Form kForm = Form::kShortWeierstrass;
    static constexpr A kA = Known;
    using Lanes = L;
    using Field = typename L::Field;
    using GroupLaw = Jacobian<Field, Known>;
    using Window = JacobianSteps<Field, Known>;
    using Table = JacobianTable<Field, Known>;
    using LadderStep = WeierstrassXOnly<Field, Known>;
};

}  // namespace ecbench
