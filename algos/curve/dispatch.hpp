// Chooses, at run time, the code that does a curve's arithmetic.
#pragma once

#include "algos/algorithm.hpp"
#include "algos/curve/binary/backend.hpp"

namespace ecbench {

enum class Isa { kPortable, kPclmul, kVpclmul };
enum class Encoding { kSse, kAvx2, kAvx512 };

inline constexpr std::array<Choice, 3> kIsaChoices{
    {{"portable", Isa::kPortable}, {"pclmul", Isa::kPclmul}, {"vpclmul", Isa::kVpclmul}}};
inline constexpr Option kIsa{
    .name = "isa", .help = "the instruction that multiplies", .choices = kIsaChoices};

inline constexpr std::array<Choice, 3> kEncodingChoices{
    {{"sse", Encoding::kSse}, {"avx2", Encoding::kAvx2}, {"avx512", Encoding::kAvx512}}};
inline constexpr Option kEncoding{.name = "encoding",
                                  .help = "the vector instructions around pclmul or vpclmul",
                                  .choices = kEncodingChoices};

inline constexpr std::array<Choice, 3> kCoordinateChoices{{{"lambda", Coordinates::kLambda},
                                                           {"lopez-dahab", Coordinates::kLopezDahab},
                                                           {"kim-kim", Coordinates::kKimKim}}};
inline constexpr Option kCoordinates{
    .name = "coordinates", .help = "the projective coordinates", .choices = kCoordinateChoices};

/// Resolves kIsa, kEncoding and, if the algorithm takes it, kCoordinates.
void resolve_arithmetic(const Curve& curve, Settings& settings);

/// An Algorithm's `objection` for one that halves points.
std::string_view needs_halving(const Curve& curve);
std::string_view needs_binary_curve(const Curve& curve);

std::unique_ptr<Group> make_group(const Setup& setup);
std::unique_ptr<HalvingGroup> make_halving_group(const Setup& setup);
std::unique_ptr<Multiplier> make_ladder(const Setup& setup);

}  // namespace ecbench
