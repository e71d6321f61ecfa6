// Divides a scalar between doublings and halvings (Robert's equation 5, after Taverne et al.).
//
// With 2^split·k mod r = high·2^split + low, k = high + low/2^split modulo r. So kP takes `split` halvings
// for low and the remaining bits' doublings for high. A split of 0 only doubles, and one of a bit more than
// the order's length only halves.
#pragma once

#include "algos/scalar/recoding.hpp"

namespace ecbench {

class Recoder {
public:
    /// With `glv` the split is 0, and the doubling digits are those of two halves.
    Recoder(const Natural& order, int width, int split, const Endomorphism* glv = nullptr);

    static int all_halvings(const Natural& order) { return order.bit_length() + 1; }

    int width() const { return width_; }

    /// The digits of high. Position i stands for 2^i·P.
    void doubling_digits(Digits& digits, const Natural& k) const;
    /// The digits of low. Position i stands for P/2^(i + 1): P itself is never added, which spares lambda
    /// coordinates an inversion.
    void halving_digits(Digits& digits, const Natural& k) const;

private:
    /// 2^split·k mod r.
    Natural shifted(const Natural& k) const;
    /// Signed digits can reach one position past their number. So low is made negative, and high one more,
    /// whenever low's top bit is set.
    bool borrows(const Natural& shifted) const {
        return width_ > 1 && split_ > 0 && shifted.bit(split_ - 1) != 0;
    }

    Natural order_;
    int width_;
    int split_;
    const Endomorphism* glv_;
    int words_;
    Word order_inverse_;
    Natural factor_;  ///< 2^split in Montgomery form.
};

}  // namespace ecbench
