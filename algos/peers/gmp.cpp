// Antão's baseline: the same ladder as ours, on GMP's arithmetic.
#include "algos/curve/prime/jacobian.hpp"
#include "algos/curve/prime/ladder.hpp"
#include "algos/parts/field_part.hpp"
#include "algos/peers/field_library.hpp"
#include "algos/peers/gmp_field.hpp"
#include "algos/peers/modular_peers.hpp"
#include "algos/peers/peers.hpp"

namespace ecbench {
namespace {

std::string_view gmp_objection(const Curve& curve) {
    return curve.form == CurveForm::kWeierstrass ? "" : "the ladder on GMP needs a prime Weierstrass curve";
}

std::unique_ptr<Multiplier> prepare_gmp(const Setup& setup) {
    return std::make_unique<PrimeLadder<GmpElement>>(setup.curve, setup.curve.order.bit_length());
}

std::unique_ptr<Part> prepare_gmp_part(const Setup& setup, Operation operation) {
    if (is_point_part(operation))
        return std::make_unique<PointPart>(library_group<Jacobian<GmpElement>>(setup.curve), operation);
    return std::unique_ptr<Part>(new_common_field_part<GmpElement>(setup.curve, operation));
}

}  // namespace

Algorithm gmp_peer() {
    return {.name = "gmp",
            .summary = "the ladder on GMP's mpn arithmetic, and mpz_powm",
            .operations = field_library_operations(),
            .peer = true,
            .objection = gmp_objection,
            .prepare = prepare_gmp,
            .prepare_part = prepare_gmp_part,
            .prepare_modular = prepare_gmp_modular};
}

}  // namespace ecbench
