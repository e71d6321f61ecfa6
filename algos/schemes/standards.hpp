// Which curves the standards have, and the lengths of their byte strings.
#pragma once

#include "algos/algorithm/algorithm.hpp"
#include "algos/base/bytes.hpp"

namespace ecbench {

/// Why no algorithm can do that operation of a standard on that curve or size. Empty if some may.
std::string why_no_standard(const Task& task);

/// Of a coordinate, but for RFC 8032, and of a scalar.
inline std::size_t field_bytes(const Curve& curve) {
    return bytes_for(curve.field.bits());
}
inline std::size_t order_bytes(const Curve& curve) {
    return bytes_for(curve.order.bit_length());
}

/// Of a key of EdDSA or BIP 340, and of each half of its signature.
inline std::size_t half_signature_bytes(const Curve& curve) {
    return bytes_for(curve.field.bits() + (curve.model == &kEdwards ? 1 : 0));
}

}  // namespace ecbench
