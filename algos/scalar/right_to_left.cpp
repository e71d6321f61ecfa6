#include "algos/scalar/right_to_left.hpp"

namespace ecbench {

void RightToLeft::clear() {
    for (Point& sum : sums_) chain_.group().set_neutral(sum);
}

void RightToLeft::add(Digit digit, const Point& link) {
    Point image;
    if (digit.image) chain_.group().endomorphism(image, link, 1);
    chain_.add(sums_[digit.index()], digit.image ? image : link, digit.negative());
}

void RightToLeft::combine(Point& total) {
    // With S(i) the sum of the buckets from i up, the total is S(0) + 2(S(1) + S(2) + ...).
    const Group& group = chain_.group();
    Point upper;
    group.set_neutral(upper);
    for (std::size_t i = sums_.size() - 1; i > 0; --i) {
        group.add(upper, upper, sums_[i], false);
        group.add(sums_[i - 1], sums_[i - 1], sums_[i], false);
    }
    if (sums_.size() > 1) group.twice(upper, upper, 1);
    group.add(total, upper, sums_[0], false);
}

void RightToLeft::multiply(Point& total, const Digits& digits, const AffinePoint& point) {
    clear();
    Point link;
    chain_.start(link, point);
    int position = 0;
    for (const Digit digit : digits) {
        chain_.advance(link, link, digit.position - position);
        add(digit, link);
        position = digit.position;
    }
    combine(total);
}

}  // namespace ecbench
