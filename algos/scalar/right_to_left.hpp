// Robert's Algorithms 2 and 3. Each link of the chain whose digit is not 0 goes into the bucket for the size
// of that digit, and the buckets are combined at the end.
#pragma once

#include "algos/scalar/chain.hpp"

namespace ecbench {

class RightToLeft {
public:
    RightToLeft(Chain chain, int width) : chain_(std::move(chain)), sums_(digit_sizes(width)) {}

    void clear();
    void add(Digit digit, const Point& link);
    /// total = Σ (2i + 1)·bucket i, in two additions a bucket. Spoils the buckets.
    void combine(Point& total);

    /// All of the above in one thread. A pipeline calls the steps itself.
    void multiply(Point& total, const Digits& digits, const AffinePoint& point);

private:
    Chain chain_;
    std::vector<Point> sums_;
};

}  // namespace ecbench
