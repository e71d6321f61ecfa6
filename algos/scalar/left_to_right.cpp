#include "algos/scalar/left_to_right.hpp"

namespace ecbench {

void write_odd_multiples(const Group& group, std::span<Point> table, const AffinePoint& point) {
    group.from_affine(table[0], point);
    if (table.size() == 1) return;
    Point step;
    group.twice(step, table[0], 1);
    for (std::size_t i = 1; i < table.size(); ++i) group.add(table[i], table[i - 1], step, false);
}

void LeftToRight::multiply(Point& sum, const Digits& digits, const AffinePoint& point) {
    const Group& group = chain_.group();
    group.set_neutral(sum);
    if (digits.size() == 0) return;

    write_odd_multiples(group, table_, point);
    group.make_table(table_);
    for (std::size_t i = 0; i < images_.size(); ++i) group.endomorphism(images_[i], table_[i], 1);

    int position = digits[digits.size() - 1].position;
    for (int i = digits.size() - 1; i >= 0; --i) {
        const Digit digit = digits[i];
        group.twice_add(sum, position - digit.position, (digit.image ? images_ : table_)[digit.index()],
                        digit.negative());
        position = digit.position;
    }
    group.twice(sum, sum, position);
}

}  // namespace ecbench
