// Makes a family's SumCode.
#pragma once

#include "algos/backends/code.hpp"
#include "algos/curve/comb_walk.hpp"
#include "algos/curve/lane_adder.hpp"
#include "algos/field/word_lanes.hpp"

namespace ecbench {

/// OnSteps(request, make) returns make<lanes, coordinate system>().
template <auto OnSteps>
constexpr SumCode kSumCode{[](const FieldRequest& request) {
                               return OnSteps(request, [&]<class L, class C>() -> Comb* {
                                   return new CombWalk<L, C>(request.curve);
                               });
                           },
                           [](const FieldRequest& request) {
                               return OnSteps(request, [&]<class L, class C>() -> AffineAdder* {
                                   if constexpr (requires { &C::add_affine; })
                                       return new LaneAdder<L, C>(request.curve);
                                   return nullptr;
                               });
                           }};

}  // namespace ecbench
