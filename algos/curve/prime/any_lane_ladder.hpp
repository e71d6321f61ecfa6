// The ladder of lane_ladder.hpp for any a, in four lanes of a run-time field. With m = C + aD, and C - aD in
// place of C + 3D, a step is five rounds of four products. No branch and no address depends on the scalar.
#pragma once

#include "algos/curve/any_curve.hpp"
#include "algos/curve/lane_backend.hpp"
#include "algos/field/vector.hpp"

namespace ecbench::ECBENCH_BACKEND {

template <class F>
class AnyLaneLadder final : public LadderSteps {
public:
    explicit AnyLaneLadder(const Curve& curve) : field_(curve) {
        const F b = F::from(curve.b);
        constants_ = pick<0, 4, 0, 4>(F::from(curve.a), b + b + b + b);
    }

    void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const override {
        field_.enter();
        const F x = F::from(problem.point.x);
        F state = pick<0, 1, 2, 4>(pick<0, 4, 4, 4>(x, F::one()), F{});
        Word previous = 0;
        for (int i = bits - 1; i >= 0; --i) {
            state = step(state, F::mask(problem.k.bit(i) ^ previous), x);
            previous = problem.k.bit(i);
        }
        typename F::Numbers numbers;
        F::unload(numbers, select(F::mask(previous), state, pick<2, 3, 0, 1>(state, state)));
        __builtin_memcpy(static_cast<void*>(&ends), &numbers, sizeof ends);
    }

    LaneWork work_of_step() const override { return {}; }

private:
    /// Lane i takes lane I of a, or lane I - 4 of b. Any further lanes repeat these.
    template <int... I>
    [[gnu::noinline]] static F pick(F a, const F& b) {
        for (std::size_t i = 0; i < a.limbs.size(); ++i) {
            if constexpr (F::kCount == 4)
                a.limbs[i] = __builtin_shufflevector(a.limbs[i], b.limbs[i], I...);
            else
                a.limbs[i] =
                    __builtin_shufflevector(a.limbs[i], b.limbs[i], (I + I / 4 * 4)..., (I + I / 4 * 4)...);
        }
        return a;
    }

    /// The state is X and Z of the last sum, then of the last double. So are the lanes' pairs throughout.
    F step(const F& state, const typename F::Mask& double_the_sum, const F& x) const {
        const F doubled = select(double_the_sum, state, pick<2, 3, 2, 3>(state, state));
        const F ab = pick<0, 2, 4, 4>(state, doubled) * pick<3, 1, 5, 5>(state, doubled);
        const F cd = pick<0, 1, 4, 5>(state, doubled) * pick<2, 3, 4, 5>(state, doubled);
        const F c = pick<0, 0, 2, 2>(cd, cd);
        const F scaled = pick<1, 1, 3, 3>(cd, cd) * constants_;  // aD and 4bD.
        const F ad = pick<0, 0, 2, 2>(scaled, scaled);
        const F s = ab + pick<1, 0, 3, 2>(ab, ab);
        const F root = pick<0, 0, 6, 6>(ab, c) - pick<1, 1, 6, 6>(ab, ad);

        // 2s·m and the squares. Then 4bD·D and x·(A - B)² of the sum, and 4bD·s and 4bD·D of the double.
        const F u = pick<0, 5, 6, 3>(s + s, root) * pick<0, 5, 6, 3>(c + ad, root);
        const F v = pick<1, 5, 3, 3>(scaled, u) * pick<0, 4, 2, 3>(pick<1, 1, 6, 3>(cd, s), x);
        return u + pick<0, 4, 4, 3>(v, F{}) - pick<1, 4, 2, 4>(v, F{});
    }

    FieldOf<F> field_;
    F constants_;  ///< a and 4b, twice.
};

}  // namespace ecbench::ECBENCH_BACKEND
