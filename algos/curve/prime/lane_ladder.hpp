// Bos's ladder on y² = x³ - 3x + b, with vector lanes for his threads. No branch and no address depends on
// the scalar.
//
// The sum and the double each have four lanes, and nearly the same formula. From points 1 and 2, which for
// the double are the same, A = X1·Z2, B = X2·Z1, C = X1·X2 and D = Z1·Z2. With s = A + B and m = C - 3D:
//
//     sum:     X = 2s·m + 4bD·D - x·(A - B)²        Z = (A - B)²
//     double:  X = (C + 3D)² - 4bD·s                Z = 2s·m + 4bD·D
//
// That is rounds of 7, 6 and 4 products. Bos has 20 and five more steps between them; here the small
// multiples and the sums skip their carries, and the last round takes only half a register.
#pragma once

#include "algos/curve/lane_backend.hpp"
#include "algos/field/prime/lanes.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// Eight lanes, of which a round uses those whose bits are set in a mask.
template <class T>
struct Sides {
    T sum, twice;
};

/// Multiplies in passes of up to Lanes products.
template <class S, int Lanes>
struct Rounds {
    template <unsigned Used, class A, class B>
    ECBENCH_INLINE static auto multiply(const Sides<A>& a, const Sides<B>& b) {
        constexpr unsigned kNow = first_pass(Used);
        auto now = pass<kNow>(a, b, std::make_integer_sequence<int, 4>{});
        if constexpr (kNow == Used) {
            return now;
        } else {
            const auto later = multiply<Used & ~kNow>(a, b);
            return decltype(now){blend<kNow>(now.sum, later.sum), blend<(kNow >> 4)>(now.twice, later.twice)};
        }
    }

    /// In products of whole registers.
    static constexpr double cost(unsigned used) {
        if (used == 0) return 0;
        const int lanes = std::popcount(first_pass(used)) > 4 ? 8 : 4;
        return 1.0 * lanes / kLanes + cost(used & ~first_pass(used));
    }

private:
    static constexpr unsigned first_pass(unsigned used) {
        while (std::popcount(used) > Lanes) used -= std::bit_floor(used);
        return used;
    }

    /// The position of the nth bit that is set, or else n.
    static constexpr int position(unsigned used, int n) {
        for (int i = 0; i < n; ++i) used &= used - 1;
        return used == 0 ? n : std::countr_zero(used);
    }

    static constexpr int rank(unsigned used, int bit) { return std::popcount(used & ((1U << bit) - 1)) % 4; }

    template <unsigned First>
    ECBENCH_INLINE static auto blend(const auto& a, const auto& b) {
        constexpr auto kFrom = [](int i) { return (First >> i & 1) != 0 ? i : 4 + i; };
        return pick<kFrom(0), kFrom(1), kFrom(2), kFrom(3)>(a, b);
    }

    ECBENCH_INLINE static auto product(const auto& a, const auto& b) { return reduced(a * b); }

    template <unsigned Used, int... I>
    ECBENCH_INLINE static auto pass(const auto& a, const auto& b, std::integer_sequence<int, I...> /*four*/) {
        if constexpr (std::popcount(Used) <= 4) {
            const auto r = product(pick<position(Used, I)...>(a.sum, a.twice),
                                   pick<position(Used, I)...>(b.sum, b.twice));
            return Sides<decltype(pick<I...>(r))>{pick<rank(Used, I)...>(r), pick<rank(Used, 4 + I)...>(r)};
        } else if constexpr (kLanes == 8) {
            const auto r =
                product(pick<I..., (4 + I)...>(a.sum, a.twice), pick<I..., (4 + I)...>(b.sum, b.twice));
            return Sides<decltype(pick<I...>(r))>{pick<I...>(r), pick<(4 + I)...>(r)};
        } else {
            return Sides<decltype(product(a.sum, b.sum))>{product(a.sum, b.sum), product(a.twice, b.twice)};
        }
    }
};

template <class S, int Lanes>
class PrimeLaneLadder final : public LadderSteps {
    using L = PrimeLanes<S, Quad>;
    using F = typename L::Field;
    using R = Rounds<S, Lanes>;

    // The double's A and B are equal, so only the eighth lane forms B.
    static constexpr unsigned kFirst = Lanes == 8 ? 0b1111'1111 : 0b1101'1111;
    static constexpr unsigned kSecond = 0b0111'0111;
    static constexpr unsigned kThird = 0b1111;

public:
    explicit PrimeLaneLadder(const Curve& curve)
        : four_b_(scaled<2, 2, 2, 2>(scaled<2, 2, 2, 2>(L::enter(F::plain(curve.b))))) {}

    void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const override {
        // As in `ladder`: start from the neutral element, and choose only which point to double.
        const F x = L::enter(F::plain(problem.point.x));
        F state = pick<0, 1, 2, 4>(pick<0, 4, 4, 4>(x, F::one()), F{});
        Word previous = 0;
        for (int i = bits - 1; i >= 0; --i) {
            state = step(state, F::mask(problem.k.bit(i) ^ previous), x);
            previous = problem.k.bit(i);
        }
        L::unload(ends, select(F::mask(previous), state, pick<2, 3, 0, 1>(state)));
    }

    LaneWork work_of_step() const override {
        constexpr double kProducts = R::cost(kFirst) + R::cost(kSecond) + R::cost(kThird);
        return {L::kInstruction, kProducts * (L::kProductCost + L::kReductionCost)};
    }

private:
    /// The state is X and Z of the last sum, then of the last double.
    ECBENCH_INLINE F step(const F& state, Quad double_the_sum, const F& x) const {
        const Sides<F> left{pick<0, 2, 0, 1>(state),
                            select(double_the_sum, pick<0, 0, 0, 1>(state), pick<2, 2, 2, 3>(state))};
        const Sides<F> right{pick<3, 1, 2, 3>(state),
                             select(double_the_sum, pick<1, 1, 0, 1>(state), pick<3, 3, 2, 3>(state))};
        const auto abcd = R::template multiply<kFirst>(left, right);

        // A - B or C + 3D, then s, D and m.
        constexpr int kB = Lanes == 8 ? 1 : 0;
        const auto of_sum =
            scaled<1, 1, 0, 1>(pick<0, 0, 2, 2>(abcd.sum)) + scaled<-1, 1, 1, -3>(pick<1, 1, 3, 3>(abcd.sum));
        const auto of_twice = scaled<1, 1, 0, 1>(pick<2, 0, 2, 2>(abcd.twice)) +
                              scaled<3, 1, 1, -3>(pick<3, kB, 3, 3>(abcd.twice));
        using Term = LaneResidue<S, Quad, Bounds{0, decltype(of_twice)::kFactor, 0}>;
        const Sides<Term> terms{of_sum, of_twice};

        // The first term squared, s·m and 4bD.
        const auto second = R::template multiply<kSecond>(
            terms, Sides<Term>{pick<0, 3, 4, 3>(terms.sum, four_b_), pick<0, 3, 4, 3>(terms.twice, four_b_)});

        // 4bD·D and x·(A - B)² of the sum, then 4bD·s and 4bD·D of the double.
        const auto u = pick<2, 0, 6, 6>(second.sum, second.twice);
        const Term v = pick<0, 4, 2, 3>(pick<2, 2, 5, 6>(terms.sum, terms.twice), x);
        const auto third = R::template multiply<kThird>(Sides<decltype(u)>{u, u}, Sides<Term>{v, v}).sum;

        return scaled<2, 1, 1, 2>(pick<1, 0, 4, 5>(second.sum, second.twice)) + scaled<1, 0, 0, 1>(third) -
               scaled<1, 0, 1, 0>(pick<1, 1, 2, 2>(third));
    }

    F four_b_;
};

}  // namespace ecbench::ECBENCH_BACKEND
