#pragma once

#include "algos/curve/binary/kim_kim.hpp"
#include "algos/curve/binary/ladder.hpp"
#include "algos/curve/binary/odd_multiples.hpp"

namespace ecbench {

/// As WeierstrassFormulas. Its group has two more coordinate systems. Unless AnyA, a is 0 or 1.
template <class L, bool AnyA>
struct BinaryFormulas {
    static constexpr Form kForm = Form::kBinary;
    using Lanes = L;
    using Field = typename L::Field;
    using GroupLaw = Lambda<Field, AnyA>;
    using InLopezDahab = LopezDahab<Field, AnyA>;
    using InKimKim = KimKim<Field, AnyA>;
    using Window = LambdaSteps<Field, AnyA>;
    using Table = LambdaTable<Field, AnyA>;
    using LadderStep = BinaryXOnly<Field>;
};

}  // namespace ecbench
