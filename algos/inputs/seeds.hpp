// Ed25519's scalars as RFC 8032 derives them. Some libraries multiply the generator only to make a key of a
// seed.
#pragma once

#include <optional>

#include "algos/model/curve.hpp"

namespace ecbench {

/// The seed is 32 bytes. Its scalar is reduced modulo the order. None on any other curve, or without OpenSSL.
std::optional<Natural> scalar_of_seed(const Curve& curve, const Natural& seed);
/// Null unless that function has given this scalar.
const Natural* seed_of(const Natural& scalar);

}  // namespace ecbench
