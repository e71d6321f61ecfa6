#include "algos/curve/dispatch.hpp"

#include "algos/counting/counting.hpp"
#include "algos/field/prime/primes.hpp"
#include "algos/processor.hpp"

namespace ecbench {
namespace {

struct Target {
    Isa isa;
    std::optional<Encoding> encoding;
    std::array<std::string_view, 5> needs;  ///< As the flags in cmake/Backends.cmake.
    const BinaryBackend* binary;
    const PrimeBackend* prime;
    bool tuned = true;

    bool serves(const Curve& curve) const {
        return isa == Isa::kPortable || (isa == Isa::kAdx) != (curve.form == CurveForm::kBinary);
    }
};

/// Fastest first. Two lanes of VPCLMULQDQ take half the products and about 60% of the instructions.
constexpr std::array kTargets{
    Target{Isa::kVpclmul,
           Encoding::kAvx512,
           {"vpclmulqdq", "pclmul", "avx512vl", "avx512bw", "bmi2"},
           ECBENCH_ON_X86(vpclmul_avx512::kBinaryBackend),
           nullptr},
    Target{Isa::kPclmul,
           Encoding::kAvx512,
           {"pclmul", "avx512vl", "avx512bw", "bmi2"},
           ECBENCH_ON_X86(pclmul_avx512::kBinaryBackend),
           nullptr},
    Target{Isa::kPclmul,
           Encoding::kAvx2,
           {"pclmul", "avx2", "bmi2"},
           ECBENCH_ON_X86(pclmul_avx2::kBinaryBackend),
           nullptr},
    Target{Isa::kPclmul,
           Encoding::kSse,
           {"pclmul", "sse4.1"},
           ECBENCH_ON_X86(pclmul_sse::kBinaryBackend),
           nullptr},
    Target{Isa::kPmull, std::nullopt, {"pmull"}, ECBENCH_ON_ARM(pmull::kBinaryBackend), nullptr},
    Target{Isa::kAdx, std::nullopt, {"adx", "bmi2"}, nullptr, ECBENCH_ON_X86(adx::kPrimeBackend)},
    Target{Isa::kPortable, std::nullopt, {}, &portable::kBinaryBackend, &portable::kPrimeBackend},
    Target{Isa::kPclmul,
           Encoding::kSse,
           {"pclmul", "sse4.1"},
           ECBENCH_ON_X86(pclmul_sse::kAnyBinaryBackend),
           nullptr,
           false},
    Target{Isa::kPmull, std::nullopt, {"pmull"}, ECBENCH_ON_ARM(pmull::kAnyBinaryBackend), nullptr, false},
    Target{Isa::kAdx, std::nullopt, {"adx", "bmi2"}, nullptr, ECBENCH_ON_X86(adx::kAnyPrimeBackend), false},
    Target{
        Isa::kPortable, std::nullopt, {}, &portable::kAnyBinaryBackend, &portable::kAnyPrimeBackend, false},
};

std::string describe(const Settings& settings, const Option& option) {
    return std::string(option.name) + "=" + std::string(option.name_of(settings.get(option)));
}

/// The fastest target that has the given settings and runs here.
const Target& find_target(const Curve& curve, const Settings& settings) {
    const auto is = [&](Isa isa) { return settings.has(kIsa) && settings.get<Isa>(kIsa) == isa; };
    const bool encoded = settings.has(kEncoding) && curve.form == CurveForm::kBinary && !is(Isa::kPortable) &&
                         !is(Isa::kPmull);
    const bool tuned = curve.is_tuned(settings.takes(kCoordinates));
    std::string_view missing;
    for (const Target& target : kTargets) {
        if (target.tuned != tuned) continue;
        if (!target.serves(curve) || (settings.has(kIsa) && settings.get<Isa>(kIsa) != target.isa)) continue;
        if (encoded && target.encoding != settings.get<Encoding>(kEncoding)) continue;
        missing = first_missing(target.needs);
        if (missing.empty()) return target;
    }
    std::string request = settings.has(kIsa) ? describe(settings, kIsa) : "";
    if (encoded) request += (request.empty() ? "" : " with ") + describe(settings, kEncoding);
    fail_for_target(request, curve, missing);
}

void resolve_coordinates(const Curve& curve, Settings& settings) {
    const bool binary = curve.form == CurveForm::kBinary;
    const Coordinates prime =
        curve.form == CurveForm::kWeierstrass ? Coordinates::kJacobian : Coordinates::kXxyzz;
    settings.choose(kCoordinates, binary ? Coordinates::kLambda : prime);
    const auto chosen = settings.get<Coordinates>(kCoordinates);
    if (binary ? chosen >= Coordinates::kJacobian : chosen != prime) {
        throw Inapplicable(describe(settings, kCoordinates) + " does not apply to " +
                           std::string(curve.name));
    }
}

const Target& target_of(const Setup& setup) {
    return find_target(setup.curve, setup.settings);
}
bool is_binary(const Setup& setup) {
    return setup.curve.form == CurveForm::kBinary;
}
Coordinates coordinates_of(const Setup& setup) {
    return setup.settings.get<Coordinates>(kCoordinates);
}

Limbs25519 limbs_of(const Setup& setup) {
    return setup.settings.has(kLimbs) ? setup.settings.get<Limbs25519>(kLimbs) : Limbs25519::kFour64;
}

std::unique_ptr<Ladder> ladder_for(const Setup& setup) {
    const Target& target = target_of(setup);
    const int bits = setup.curve.order.bit_length();
    return owned(is_binary(setup) ? target.binary->new_ladder(setup.curve, bits)
                                  : target.prime->new_ladder(setup.curve, limbs_of(setup), bits),
                 setup);
}

}  // namespace

void fail_for_target(const std::string& request, const Curve& curve, std::string_view missing) {
    if (!missing.empty()) fail_for_lack(request, missing);
    throw Inapplicable("there is no code for " + request + " on " + std::string(curve.name));
}

void resolve_arithmetic(const Curve& curve, Settings& settings) {
    if (settings.takes(kCoordinates)) resolve_coordinates(curve, settings);
    const Target& target = find_target(curve, settings);
    settings.choose(kIsa, target.isa);
    target.encoding ? settings.choose(kEncoding, *target.encoding) : settings.mark_unused(kEncoding);
    if (!settings.takes(kLimbs)) return;
    if (curve.p != kPrime25519 || !target.tuned) settings.mark_unused(kLimbs);
    // Full words win with ADX's two carry chains, and lose without them.
    settings.choose(kLimbs, target.isa == Isa::kAdx ? Limbs25519::kFour64 : Limbs25519::kFive51);
}

std::string_view needs_halving(const Curve& curve) {
    if (curve.form != CurveForm::kBinary) return "point halving needs a binary curve";
    if (curve.modulus.degree % 2 == 0) return "point halving needs a field of odd degree, for the half-trace";
    return curve.can_halve() ? ""
                             : "point halving needs Tr(a) = 1, that is a cofactor which 4 does not divide";
}

std::string_view needs_ladder(const Curve& curve) {
    return curve.form == CurveForm::kJacobiQuartic ? "the ladder needs a Weierstrass or binary curve" : "";
}

std::unique_ptr<Group> make_group(const Setup& setup) {
    if (setup.counts != nullptr) return counting_group(setup.curve, coordinates_of(setup), *setup.counts);
    const Target& target = target_of(setup);
    return owned(is_binary(setup) ? target.binary->new_group(setup.curve, coordinates_of(setup), false)
                                  : target.prime->new_group(setup.curve, limbs_of(setup)),
                 setup);
}

std::unique_ptr<HalvingGroup> make_halving_group(const Setup& setup) {
    if (setup.counts != nullptr) return counting_group(setup.curve, coordinates_of(setup), *setup.counts);
    return owned(target_of(setup).binary->new_group(setup.curve, coordinates_of(setup), true), setup);
}

std::unique_ptr<Multiplier> make_ladder(const Setup& setup) {
    if (setup.counts != nullptr) return counting_ladder(setup.curve, *setup.counts);
    return ladder_for(setup);
}

std::unique_ptr<Ladder> fastest_ladder(const Curve& curve, bool portable) {
    Settings settings(std::array{&kIsa, &kEncoding, &kLimbs});
    if (portable) settings.set(kIsa, Isa::kPortable);
    resolve_arithmetic(curve, settings);
    return ladder_for({curve, settings});
}

std::unique_ptr<Part> make_field_part(const Setup& setup, Operation operation) {
    if (setup.counts != nullptr) return counting_field_part(setup.curve, operation, *setup.counts);
    const Target& target = target_of(setup);
    return owned(is_binary(setup) ? target.binary->new_field_part(setup.curve, operation)
                                  : target.prime->new_field_part(setup.curve, limbs_of(setup), operation),
                 setup);
}

FieldFloor field_floor(const Setup& setup) {
    const Target& target = target_of(setup);
    if (!target.tuned) return {};
    return is_binary(setup) ? target.binary->floor(setup.curve)
                            : target.prime->floor(setup.curve, limbs_of(setup));
}

}  // namespace ecbench
