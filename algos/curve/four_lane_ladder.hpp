// One ladder on a prime curve, with a step's products in rounds of four lanes. No branch and no address
// depends on the scalar.
#pragma once

#include "algos/curve/ladder.hpp"
#include "algos/field/concepts.hpp"
#include "algos/field/prime/generic_residue.hpp"
#include "algos/field/prime/lanes.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// Lane i takes lane I of a, or lane I - 4 of b. Any further lanes repeat these.
template <int... I, class K, int Rows>
[[gnu::noinline]] GenericResidue<K, Rows> pick(GenericResidue<K, Rows> a, const GenericResidue<K, Rows>& b) {
    for (int i = 0; i < Rows; ++i) {
        if constexpr (GenericResidue<K, Rows>::kCount == 4)
            a.limbs[i] = __builtin_shufflevector(a.limbs[i], b.limbs[i], I...);
        else
            a.limbs[i] =
                __builtin_shufflevector(a.limbs[i], b.limbs[i], (I + I / 4 * 4)..., (I + I / 4 * 4)...);
    }
    return a;
}

/// A Step takes a state of X and Z of the last sum, then of the last double, as climb() has them.
template <class L, class Step>
class FourLaneLadder final : public LadderSteps {
    using F = typename L::Field;

public:
    explicit FourLaneLadder(const Curve& curve, auto... options)
        : field_(curve.field), step_(curve, options...) {}

    void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const override {
        field_.enter();
        const F x = F::from(problem.point.x);
        const Natural changes = changes_of(problem.k);
        F state = pick<0, 1, 2, 4>(pick<0, 4, 4, 4>(x, F::one()), F{});
        for (int i = bits - 1; i >= 0; --i) state = step_(state, F::mask(changes.bit(i)), x);
        typename L::Numbers numbers;
        L::unload(numbers, select(F::mask(problem.k.bit(0)), state, pick<2, 3, 0, 1>(state, state)));
        __builtin_memcpy(static_cast<void*>(&ends), &numbers, sizeof ends);
    }

    Work work_of_step() const override {
        return {L::kInstruction, step_.rounds() * (L::kProductCost + L::kReductionCost)};
    }

private:
    [[no_unique_address]] FieldOf<F> field_;
    Step step_;
};

}  // namespace ecbench::ECBENCH_BACKEND
