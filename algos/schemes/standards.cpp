#include "algos/schemes/standards.hpp"

namespace ecbench {

std::string why_no_standard(const Task& task) {
    const auto unless = [](bool applies, std::string_view why) { return std::string(applies ? "" : why); };
    if (task.curve == nullptr)
        return unless(task.bits == kAnyBits || task.bits >= 16, "a random RSA key has at least 16 bits");
    const Curve& curve = *task.curve;
    const Curve* twin = built_in_twin(curve);
    const std::string_view name = twin != nullptr ? twin->name : "";
    const bool is_sec1 =
        (curve.model == &kWeierstrass || curve.model == &kBinaryWeierstrass) && curve.order.bit_length() > 4;
    switch (task.operation) {
        case Operation::kEcdh:
            return unless(is_sec1 || name == "Curve25519" || name == "Curve448",
                          "ecdh needs X25519, X448, or a Weierstrass or binary curve with an order above 16");
        case Operation::kEcdsaSign:
        case Operation::kEcdsaVerify:
            return unless(is_sec1, "ECDSA needs a Weierstrass or binary curve with an order above 16");
        case Operation::kSchnorrVerify:
            return unless(name == "secp256k1", "BIP 340 is for secp256k1");
        default:
            return unless(name == "Ed25519" || name == "Ed448", "RFC 8032 is for Ed25519 and Ed448");
    }
}

}  // namespace ecbench
