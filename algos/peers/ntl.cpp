// NTL has fields and no curves, so this peer is our ladder on NTL's arithmetic.
#include "algos/curve/binary/ladder_multiplier.hpp"
#include "algos/peers/ntl_field.hpp"
#include "algos/peers/peers.hpp"

namespace ecbench {
namespace {

class NtlLadder final : public Multiplier {
public:
    explicit NtlLadder(const Curve& curve) : field_(curve.modulus) {
        field_.enter();
        ladder_ = std::make_unique<BinaryLadder<NtlElement>>(curve, curve.order.bit_length());
    }

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        field_.enter();
        ladder_->multiply(problems, results);
    }

private:
    NtlElement::Field field_;
    std::unique_ptr<Multiplier> ladder_;
};

std::string_view objection(const Curve& curve) {
    return curve.form == CurveForm::kBinary ? "" : "NTL is the peer for binary fields";
}

std::unique_ptr<Multiplier> prepare(const Setup& setup) {
    return std::make_unique<NtlLadder>(setup.curve);
}

}  // namespace

Algorithm ntl_peer() {
    return {.name = "ntl",
            .summary = "the ladder on NTL's GF2X arithmetic",
            .peer = true,
            .objection = objection,
            .prepare = prepare};
}

}  // namespace ecbench
