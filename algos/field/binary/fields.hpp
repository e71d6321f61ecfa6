// The binary fields that have code of their own.
#pragma once

#include "algos/field/binary/element.hpp"

namespace ecbench::ECBENCH_BACKEND {

/// Calls `make` with an element of that field, or returns nothing.
template <class Make>
auto on_field(const BinaryModulus& modulus, Make make) -> decltype(make(Element<kModulus233>{})) {
    if (modulus == kModulus163) return make(Element<kModulus163>{});
    if (modulus == kModulus233) return make(Element<kModulus233>{});
    if (modulus == kModulus283) return make(Element<kModulus283>{});
    if (modulus == kModulus409) return make(Element<kModulus409>{});
    if (modulus == kModulus571) return make(Element<kModulus571>{});
    return {};
}

}  // namespace ecbench::ECBENCH_BACKEND
