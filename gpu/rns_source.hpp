// Adds a residue number system to a kernel, and has the options that both of its algorithms take.
#pragma once

#include "algos/algorithm/option.hpp"
#include "gpu/rns/constants.hpp"
#include "gpu/source.hpp"

namespace ecbench {

/// Where a table is. rns.cl has the same order.
enum class Memory { kComputed, kShared, kConstant, kGlobal, kRegisters };

inline constexpr std::array<Choice, 2> kChannelBitChoices{{{"16", 16}, {"32", 32}}};
inline constexpr Option kChannelBits{.name = "channel_bits",
                                     .help = "w, where a channel's modulus is 2^w - c",
                                     .choices = kChannelBitChoices,
                                     .fallback = 32};

inline constexpr std::array kOperationSamples{1, 3};
inline constexpr Option kOperationsInBlock{
    .name = "ops_per_block",
    .help = "operations in a block; each takes a thread for each channel",
    .min = 1,
    .max = 1024,
    .samples = kOperationSamples};

struct RnsLayout {
    int operations = 1;  ///< In a block.
    int at_once = 1;     ///< Numbers that are reduced together.
    int converted = 1;   ///< Numbers that go back to binary together.
    Memory constants = Memory::kGlobal;
    Memory weights = Memory::kGlobal;
    bool folding = true;
    bool wide_sums = true;
    bool merged = false;  ///< The weights have taken in the factor of the one modulus.
};

/// The shared memory of one operation.
int operation_words(const RnsPlan& plan, const RnsLayout& layout);

/// The count that leaves the fewest threads of a warp idle, in a block of up to `most_threads`. At least 1.
int operations_to_fill_warps(const RnsPlan& plan, int most_threads);

/// The tables of one pair of bases, as rns.cl reads them from global memory.
RnsWords global_tables(const RnsConstants& constants, const mpz_class* only_modulus);

/// Sets what describes a product, adds to the shared memory, and appends everything up to rns_conversion.cl.
/// The source must have carry.cl.
void add_rns(KernelPlan& kernel, const RnsPlan& plan, const RnsLayout& layout);

}  // namespace ecbench
