// Montgomery's trick, on vectors of field elements.
#pragma once

#include <cstddef>

namespace ecbench {

/// Replaces each value by its inverse. No lane is 0. `earlier` has room for as many.
template <class L, class F>
[[gnu::noinline]] void invert_all(F* values, F* earlier, std::size_t count) {
    F product = F::one();
    for (std::size_t i = 0; i < count; ++i) {
        earlier[i] = product;
        product = L::times(product, values[i]);
    }
    F inverse = L::invert(product);
    for (std::size_t i = count; i-- > 0;) {
        const F own = L::times(inverse, earlier[i]);
        inverse = L::times(inverse, values[i]);
        values[i] = own;
    }
}

}  // namespace ecbench
