#include "algos/curve/dispatch.hpp"

#include "algos/processor.hpp"

#if defined(__x86_64__)
#define ECBENCH_ON_X86(backend) &backend
#else
#define ECBENCH_ON_X86(backend) nullptr
#endif

namespace ecbench {
namespace {

struct Target {
    Isa isa;
    std::optional<Encoding> encoding;
    std::array<std::string_view, 6> needs;  ///< As the flags in algos/CMakeLists.txt.
    const BinaryBackend* binary;
};

/// Fastest first.
constexpr std::array kTargets{
    Target{Isa::kVpclmul,
           Encoding::kAvx512,
           {"vpclmulqdq", "pclmul", "avx512vl", "avx512bw", "bmi2"},
           ECBENCH_ON_X86(vpclmul_avx512::kBinaryBackend)},
    Target{Isa::kPclmul,
           Encoding::kAvx512,
           {"pclmul", "avx512vl", "avx512bw", "bmi2"},
           ECBENCH_ON_X86(pclmul_avx512::kBinaryBackend)},
    Target{Isa::kPclmul,
           Encoding::kAvx2,
           {"pclmul", "avx2", "bmi2"},
           ECBENCH_ON_X86(pclmul_avx2::kBinaryBackend)},
    Target{Isa::kPclmul, Encoding::kSse, {"pclmul", "sse4.1"}, ECBENCH_ON_X86(pclmul_sse::kBinaryBackend)},
    Target{Isa::kPortable, std::nullopt, {}, &portable::kBinaryBackend},
};

std::string describe(const Settings& settings, const Option& option) {
    return std::string(option.name) + "=" + std::string(option.name_of(settings.get(option)));
}

/// The fastest target that has the given settings and runs here.
const Target& find_target(const Settings& settings) {
    std::string_view missing;
    for (const Target& target : kTargets) {
        if (settings.has(kIsa) && settings.get<Isa>(kIsa) != target.isa) continue;
        if (settings.has(kEncoding)) {
            // With isa=portable the encoding is unused; alone, it asks for vector code.
            if (target.encoding ? target.encoding != settings.get<Encoding>(kEncoding) : !settings.has(kIsa))
                continue;
        }
        missing = first_missing(target.needs);
        if (missing.empty()) return target;
    }
    std::string request = settings.has(kIsa) ? describe(settings, kIsa) : "";
    if (settings.has(kEncoding)) request += (request.empty() ? "" : " with ") + describe(settings, kEncoding);
    if (missing.empty()) throw Inapplicable("there is no code for " + request);
    throw Unavailable(request + " needs " + std::string(missing) + ", which this processor lacks");
}

HalvingGroup* new_binary_group(const Setup& setup, bool halving) {
    const auto coordinates = setup.settings.get<Coordinates>(kCoordinates);
    return find_target(setup.settings).binary->new_group(setup.curve, coordinates, halving);
}

}  // namespace

void resolve_arithmetic(const Curve& /*curve*/, Settings& settings) {
    if (settings.takes(kCoordinates)) settings.choose(kCoordinates, Coordinates::kLambda);
    const Target& target = find_target(settings);
    settings.choose(kIsa, target.isa);
    if (target.encoding) {
        settings.choose(kEncoding, *target.encoding);
    } else {
        settings.mark_unused(kEncoding);
    }
}

std::string_view needs_halving(const Curve& curve) {
    return curve.form == CurveForm::kBinary ? "" : "point halving needs a binary curve";
}

std::string_view needs_binary_curve(const Curve& curve) {
    return curve.form == CurveForm::kBinary ? "" : "it has code for binary curves only";
}

std::unique_ptr<Group> make_group(const Setup& setup) {
    return std::unique_ptr<Group>(new_binary_group(setup, false));
}

std::unique_ptr<HalvingGroup> make_halving_group(const Setup& setup) {
    return std::unique_ptr<HalvingGroup>(new_binary_group(setup, true));
}

std::unique_ptr<Multiplier> make_ladder(const Setup& setup) {
    const BinaryBackend& backend = *find_target(setup.settings).binary;
    return std::unique_ptr<Multiplier>(backend.new_ladder(setup.curve, setup.curve.order.bit_length()));
}

}  // namespace ecbench
