// k·G by the signed combs of Hamburg, after Lim and Lee. No branch and no address depends on k.
//
// An odd scalar is a sum of ±2^i over every position i. Its low n positions are dealt out to combs, whose
// teeth lie equally far apart, and each has a table of its sums. A few top positions have one more table,
// which is added last. So 2^n is below the order r, and since a sum of distinct ±2^i is not 0, no addition
// but the last can meet an equal or opposite point. That one does for k = 0 and for at most one pair ±k,
// whose answers are kept.
#pragma once

#include "algos/base/array.hpp"
#include "algos/curve/group.hpp"
#include "algos/engine/multiplier.hpp"

namespace ecbench {

/// All that does not depend on the field.
class Comb : public Multiplier {
public:
    static constexpr int kMaxTeeth = 7;

    /// The scalar whose last addition would be a doubling, if the last table has that many teeth. 0 if there
    /// is none.
    static Natural exceptional_scalar(const Natural& order, int top_teeth);

    Comb();
    ~Comb() override;

    /// Makes the tables that are fastest among those of up to that size. Throws Inapplicable.
    void build(const Curve& curve, const Group& group, std::size_t bytes);
    std::size_t table_bytes() const final;

protected:
    /// One addition, of an entry of one table.
    struct Term {
        int first_entry;
        int teeth;
        int position;  ///< Of the lowest tooth.
        int spacing;
        bool doubled;  ///< Whether the sum is doubled before it.
    };
    /// For each term an entry, with kNegativeBit for its sign.
    using Digits = Array<std::uint8_t, Natural::kBits>;
    static constexpr int kNegativeBit = 7;

    virtual std::size_t entry_bytes() const = 0;
    virtual void load_table(const AffinePoint* points, std::size_t count) = 0;

    /// The exceptional scalars get the digits of another.
    void recode(Digits& digits, const Natural& k) const;
    /// Puts in their answers.
    void correct(AffinePoint& result, const Natural& k) const;

    Array<Term, Natural::kBits> terms_{};
    int term_count_ = 0;

private:
    Natural order_;
    int bits_ = 0;
    std::size_t entries_ = 0;
    Natural stand_in_;
    Array<Natural, 2> exceptional_{};  ///< The odd one, and its opposite.
    Array<AffinePoint, 2> answers_{};
};

}  // namespace ecbench
