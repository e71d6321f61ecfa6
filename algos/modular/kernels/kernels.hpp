// What each build of word_backend.cpp and lane_backend.cpp exports. Kernels allocate nothing and keep no
// state.
#pragma once

#include "algos/curve/group.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// Every number that a kernel reads or writes starts on a cache line, and owns the rest of its last one.
inline constexpr int kLineWords = kCacheLine / sizeof(Word);

enum class MontgomeryMethod { kSos, kFios, kFios2, kCios, kColumns };

struct MontgomeryChoice {
    MontgomeryMethod method = MontgomeryMethod::kSos;
    int word_bits = kWordBits;  ///< For one lane. Vectors have their own.
    /// If set, R > M and values stay below R. Otherwise R > 4M, they stay below 2M, and nothing is
    /// subtracted.
    bool subtract = false;
    bool dedicated_square = true;
};

/// How numbers lie in memory: a limb to a word, in rows of lanes·segments words. Each lane is one number. A
/// number is cut into segments of `rows` limbs, which lie side by side.
struct Layout {
    int lanes = 1;
    int segments = 1;
    int rows = 0;
    int limbs = 0;  ///< R = 2^(limbs·limb_bits). Any further limbs are 0.
    int limb_bits = kWordBits;
    bool subtract = false;  ///< As in MontgomeryChoice.
};

struct MontgomeryContext {
    static constexpr int kScratchNumbers = 5;

    Layout layout;
    const Word* modulus = nullptr;
    const Word* inverse = nullptr;  ///< One row: -1/M modulo 2^limb_bits.
    Word* scratch = nullptr;
};

/// out = a·b/R. The result may overwrite an operand. No branch or address depends on a value.
struct MontgomeryKernel {
    Layout layout;
    void (*multiply)(Word* out, const Word* a, const Word* b, const MontgomeryContext& context) = nullptr;
    /// Null if a square is a product like any other.
    void (*square)(Word* out, const Word* a, const MontgomeryContext& context) = nullptr;
    FieldFloor floor{};  ///< For all lanes together, with the reduction.
};

struct WordKernels {
    MontgomeryKernel (*montgomery)(const MontgomeryChoice& choice, int bits);
    /// t[0, na + nb) = a·b, or a sum that has at least every a[i]·b[j] with low <= i + j < high.
    void (*multiply)(Word* t, const Word* a, int na, const Word* b, int nb, int low, int high);
    void (*square)(Word* t, const Word* a, int n);
    /// t[0, n) += a·w. Returns the carry.
    Word (*add_row)(Word* t, const Word* a, int n, Word w);
};

struct LaneKernels {
    /// The longest operand of scan_product, in 32-bit digits.
    static constexpr int kMaxScanDigits = 544;

    MontgomeryKernel (*batch)(const MontgomeryChoice& choice, int bits);
    MontgomeryKernel (*wide)(int bits);
    /// Word i of `out` comes from entry digits[i % kLineWords] of a table of numbers of `words` words. Every
    /// entry is read.
    void (*select)(Word* out, const Word* table, int entries, int words, const Word* digits);
    /// out[0, count) = the low digits of a·b, by product scanning with a column in each lane.
    void (*scan_product)(std::uint32_t* out, int count, const std::uint32_t* a, int na,
                         const std::uint32_t* b, int nb);
    /// A group whose formulas use three lanes. Null unless the curve is over P-192's, P-224's or P-256's
    /// field.
    Group* (*new_three_lane_group)(const Curve& curve);
};

// clang-format off
namespace portable { extern const WordKernels kWordKernels; extern const LaneKernels kLaneKernels; }
namespace adx { extern const WordKernels kWordKernels; }
namespace sse41 { extern const LaneKernels kLaneKernels; }
namespace avx2 { extern const LaneKernels kLaneKernels; }
namespace ifma { extern const LaneKernels kLaneKernels; }
namespace neon { extern const LaneKernels kLaneKernels; }
// clang-format on

}  // namespace ecbench
