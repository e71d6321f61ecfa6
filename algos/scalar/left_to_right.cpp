#include "algos/scalar/left_to_right.hpp"

namespace ecbench {

void LeftToRight::multiply(Point& sum, const Digits& digits, const AffinePoint& point) {
    const Group& group = chain_.group();
    group.set_neutral(sum);
    if (digits.size() == 0) return;

    group.from_affine(table_[0], point);
    if (table_.size() > 1) {
        Point step;
        group.twice(step, table_[0], 1);
        for (std::size_t i = 1; i < table_.size(); ++i) group.add(table_[i], table_[i - 1], step, false);
    }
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
