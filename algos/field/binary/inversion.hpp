// Itoh and Tsujii's inversion: 1/a = (a^(2^(m-1) - 1))². With b(n) = a^(2^n - 1), the bits of m - 1 lead
// there by b(2n) = b(n)^(2^n)·b(n) and b(n + 1) = b(n)²·a. The inverse of 0 is 0.
#pragma once

#include "algos/field/binary/element.hpp"
#include "algos/field/binary/linear_map.hpp"

namespace ecbench {

/// a^(2^times).
template <class E>
[[gnu::noinline]] E square_repeatedly(E a, int times) {
    for (int i = 0; i < times; ++i) a = reduce(E::square_product(a));
    return a;
}

/// raise(b, step) returns b^(2^n) for n = (m - 1) >> (step + 1).
template <class E, class Raise>
E itoh_tsujii(const E& a, Raise raise) {
    const unsigned exponent = E::degree() - 1;
    E b = a;
    for (int step = 30 - __builtin_clz(exponent); step >= 0; --step) {
        b = raise(b, step) * b;
        if ((exponent >> step & 1) != 0) b = square(b) * a;
    }
    return square(b);
}

/// In constant time, by m - 1 squarings.
template <BinaryElement E>
[[gnu::noinline]] E invert(const E& a) {
    return itoh_tsujii(
        a, [](const E& b, int step) { return square_repeatedly(b, (E::degree() - 1) >> (step + 1)); });
}

/// In variable time, with a table for each of the longest runs of squarings.
template <class E>
class TableInverter {
public:
    TableInverter() : tables_{{table_for(0), table_for(1), table_for(2), table_for(3)}} {}

    [[gnu::noinline]] E operator()(const E& a) const {
        return itoh_tsujii(a, [this](const E& b, int step) {
            return step < kTables ? tables_[step].in_a_loop(b.blocks.data())
                                  : square_repeatedly(b, run(step));
        });
    }

private:
    static constexpr int kTables = 4;

    static constexpr int run(int step) { return (E::kDegree - 1) >> (step + 1); }

    // Four bits at a time: each table is read once per inversion, and larger ones would be out of cache.
    using Table = LinearMap<E, E::kWords * kWordBits, 4>;

    [[gnu::noinline]] static Table table_for(int step) {
        const E image_of_x = square_repeatedly(E{{Block{Vector128{2, 0}}}}, run(step));
        E image = E::one();
        return Table([&](int i) { return image = i == 0 ? image : E(image * image_of_x); });
    }

    Array<Table, kTables> tables_;
};

}  // namespace ecbench
