// Chooses, at run time, the code that does a curve's arithmetic.
#pragma once

#include "algos/algorithm.hpp"
#include "algos/curve/binary/backend.hpp"
#include "algos/curve/prime/backend.hpp"
#include "algos/isa.hpp"

namespace ecbench {

enum class Encoding { kSse, kAvx2, kAvx512 };

// The choices for binary curves come first, so that an algorithm that halves can offer only those.
inline constexpr std::array<Choice, 5> kIsaChoices{{{"portable", Isa::kPortable},
                                                    {"pclmul", Isa::kPclmul},
                                                    {"vpclmul", Isa::kVpclmul},
                                                    {"pmull", Isa::kPmull},
                                                    {"adx", Isa::kAdx}}};
inline constexpr Option kIsa{.name = "isa",
                             .help = "the instruction that multiplies; adx is for prime curves",
                             .choices = kIsaChoices};
inline constexpr Option kBinaryIsa{
    .name = kIsa.name, .help = "the instruction that multiplies", .choices = kIsa.choices.first(4)};

inline constexpr std::array<Choice, 5> kCoordinateChoices{{{"lambda", Coordinates::kLambda},
                                                           {"lopez-dahab", Coordinates::kLopezDahab},
                                                           {"kim-kim", Coordinates::kKimKim},
                                                           {"jacobian", Coordinates::kJacobian},
                                                           {"xxyzz", Coordinates::kXxyzz}}};
inline constexpr Option kCoordinates{
    .name = "coordinates",
    .help = "projective coordinates; jacobian is for prime Weierstrass curves, xxyzz for the quartic",
    .choices = kCoordinateChoices};
inline constexpr Option kBinaryCoordinates{
    .name = kCoordinates.name, .help = "projective coordinates", .choices = kCoordinates.choices.first(3)};

inline constexpr std::array<Choice, 3> kEncodingChoices{
    {{"sse", Encoding::kSse}, {"avx2", Encoding::kAvx2}, {"avx512", Encoding::kAvx512}}};
inline constexpr Option kEncoding{.name = "encoding",
                                  .help = "the vector instructions around pclmul or vpclmul",
                                  .choices = kEncodingChoices};

inline constexpr std::array<Choice, 2> kLimbChoices{
    {{"5x51", Limbs25519::kFive51}, {"4x64", Limbs25519::kFour64}}};
inline constexpr Option kLimbs{
    .name = "limbs", .help = "the form of 2^255 - 19; Robert used 5x51", .choices = kLimbChoices};

/// Resolves those of the options above that the algorithm takes.
void resolve_arithmetic(const Curve& curve, Settings& settings);

/// Says why no target serves the request: there is no such code, or it needs the `missing` instruction set.
[[noreturn]] void fail_for_target(const std::string& request, const Curve& curve, std::string_view missing);

/// For an Algorithm's `objection`.
std::string_view needs_halving(const Curve& curve);
std::string_view needs_ladder(const Curve& curve);

/// Takes what a backend has made, which is null if it lacks the field.
template <class Object>
std::unique_ptr<Object> owned(Object* object, const Setup& setup) {
    if (object == nullptr)
        throw Inapplicable("there is no code for the field of " + std::string(setup.curve.name));
    return std::unique_ptr<Object>(object);
}

std::unique_ptr<Group> make_group(const Setup& setup);
std::unique_ptr<HalvingGroup> make_halving_group(const Setup& setup);
std::unique_ptr<Multiplier> make_ladder(const Setup& setup);
/// For those that only need it to recover y.
std::unique_ptr<Ladder> fastest_ladder(const Curve& curve, bool portable);
std::unique_ptr<Part> make_field_part(const Setup& setup, Operation operation);
FieldFloor field_floor(const Setup& setup);

}  // namespace ecbench
