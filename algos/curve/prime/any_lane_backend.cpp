// As lane_backend.cpp, on the run-time field.
#include "algos/curve/prime/affine_steps.hpp"
#include "algos/curve/prime/any_lane_ladder.hpp"
#include "algos/field/prime/any_residue.hpp"

namespace ecbench::ECBENCH_BACKEND {
namespace {

struct OnVectors {
    using Limb = Vector;
    // The kernel pads a number to whole tiles.
    static constexpr int kShortRows = kSplit ? 5 : 10;
    static constexpr int kLongRows = kSplit ? 20 : 28;

    static MontgomeryKernel kernel(int bits) {
        return kLaneKernels.batch({.method = MontgomeryMethod::kColumns}, bits);
    }
};

/// As PrimeLanes. It has no floor.
template <class F>
struct AnyLanes {
    using Field = F;
    using Numbers = typename F::Numbers;
    static constexpr int kCount = F::kCount;
    static constexpr MultiplyInstruction kInstruction = MultiplyInstruction::kNone;
    static constexpr int kProductCost = 0;
    static constexpr int kSquareCost = 0;
    static constexpr int kReductionCost = 0;

    static F times(const F& a, const F& b) { return a * b; }
    static F invert(const F& a) { return a.inverse(); }
    static F load(const Numbers& numbers) { return F::load(numbers); }
    static void unload(Numbers& numbers, const F& a) { F::unload(numbers, a); }
    static Vector spread(const std::array<Word, kCount>& words) { return __builtin_bit_cast(Vector, words); }
    static Vector mask_of_bit(Vector words, int bit) { return pinned(-(words >> bit & 1)); }
};

LadderSteps* new_any_prime_lane_ladder(const Curve& curve, int /*lanes*/) {
    return on_any_residue<OnVectors>(curve, [&]<class F>(const F&) -> LadderSteps* {
        if constexpr (F::kCount < 4)
            return nullptr;
        else
            return new AnyLaneLadder<F>(curve);
    });
}

Multiplier* new_any_prime_batch(const Curve& curve, const OddWindows& windows, Steps steps) {
    return on_any_residue<OnVectors>(curve, [&]<class F>(const F&) -> Multiplier* {
        return new BatchWindow<AnyLanes<F>, JacobianSteps<F>>(curve, windows, steps);
    });
}

}  // namespace

constinit const CurveLanes kAnyPrimeLanes{new_any_prime_lane_ladder, new_any_prime_batch};

}  // namespace ecbench::ECBENCH_BACKEND
