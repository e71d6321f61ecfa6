#include "algos/reference/reference.hpp"

namespace ecbench {

AffinePoint Reference::repeat(Operation operation, int steps, const AffinePoint& start,
                              const AffinePoint& operand) const {
    if (operation == Operation::kPointAdd || operation == Operation::kPointMixedAdd)
        return add(start, multiply(steps, operand));
    if (is_point_part(operation)) {
        const mpz_class order = to_integer(curve_.order);
        const mpz_class base = operation == Operation::kPointDouble ? mpz_class(2) : (order + 1) / 2;
        mpz_class factor;
        mpz_powm_ui(factor.get_mpz_t(), base.get_mpz_t(), steps, order.get_mpz_t());
        return multiply(factor, start);
    }
    AffinePoint value{.x = start.x};
    for (int i = 0; i < steps; ++i) value.x = field_step(operation, value.x, operand.x);
    return value;
}

}  // namespace ecbench
