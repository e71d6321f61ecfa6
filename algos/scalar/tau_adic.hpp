// Solinas's width-w τ-adic NAF on a Koblitz curve, where Frobenius's map τ takes the place of the doubling.
// Variable time.
#pragma once

#include <memory>
#include <vector>

#include "algos/curve/group.hpp"
#include "algos/scalar/recoding.hpp"

namespace ecbench {

/// The digits ±α₁, ±α₃, ..., where αᵤ is the smallest element of Z[τ] that is u or -u modulo τ^w.
class TauRecoder {
public:
    /// Entry `index` is τ^times·first ± second.
    struct Step {
        int index;
        int first;
        int times;
        int second;
        bool subtract;
    };

    /// Endomorphism::frobenius() must have the curve.
    TauRecoder(const Curve& curve, int width);

    /// k = Σ ±α·τ^position on the subgroup. A digit's value names its α.
    void recode(Digits& digits, const Natural& k) const;
    /// How to make every αᵤP from P, in one addition each.
    const std::vector<Step>& steps() const { return steps_; }

private:
    /// a + bτ.
    struct Element {
        std::int64_t a = 0;
        std::int64_t b = 0;

        bool operator==(const Element&) const = default;
    };
    using Remainder = std::array<Natural, 2>;  ///< The same in two's complement.

    /// The positions whose digits one word decides.
    static constexpr int kStride = 48;

    Element times(Element x, Element y) const;
    /// Z[τ] modulo τ^64 is the integers modulo 2^64.
    Word low_word(Word a, Word b) const { return a + b * tau_; }
    Element smallest_congruent_to(Word u) const;
    void plan_table();
    void divide(Remainder& rest) const;

    const Endomorphism& frobenius_;
    int mu_;  ///< τ² = μτ - 2.
    int width_;
    int words_;  ///< Of a Remainder.
    Word tau_ = 0;
    std::vector<Element> alphas_;
    std::vector<Step> steps_;
    std::array<Element, kStride + 1> powers_{};
    std::array<Word, kStride> inverse_units_{};  ///< (2/τ)^i.
};

/// Left to right, over an affine table.
class TauAndAdd {
public:
    TauAndAdd(std::shared_ptr<const Group> group, const TauRecoder& recoder)
        : group_(std::move(group)), steps_(recoder.steps()), table_(steps_.size() + 1) {}

    void multiply(Point& sum, std::span<const Digit> digits, const AffinePoint& point);

private:
    std::shared_ptr<const Group> group_;
    std::vector<TauRecoder::Step> steps_;
    std::vector<Point> table_;
};

}  // namespace ecbench
