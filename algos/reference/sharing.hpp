#pragma once

namespace ecbench {

/// What the modular problems of a case have in common. The key is the modulus and the exponent or second
/// factor.
enum class Sharing { kNone, kModulus, kKey };

}  // namespace ecbench
