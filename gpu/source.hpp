// A kernel's whole text: the host's definitions, then files from kernels/.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ecbench {

struct RnsPlan;

/// A kernel, and what the host must know to launch it and to judge its machine code.
struct KernelPlan {
    int block = 0;
    int width = 1;         ///< Threads for one operation.
    int least_blocks = 1;  ///< That must fit a multiprocessor at once, which bounds the registers.
    int limbs = 0;         ///< In a whole number.
    int limb_bits = 32;
    int window = 0;  ///< For an exponentiation; 0 for a product.
    std::size_t shared_words = 0;
    std::size_t scratch_words = 0;  ///< For one operation.
    /// The multiplications in a schoolbook product, with the reduction's if it has any.
    int floor = 0;
    /// How often the loops inside one product run, by depth. Deeper ones run once.
    std::vector<int> trips{};
    int threads_in_product = 1;
    std::string source{};
    std::vector<std::uint32_t> tables{};  ///< What it reads from global memory, if anything.
    std::shared_ptr<const RnsPlan> rns{};

    /// Starts the source with the prelude, once the fields that it refers to are set.
    void start(int limbs_in_thread);
    void define(std::string_view name, std::int64_t value);
    void table(std::string_view type, std::string_view name, std::span<const std::int64_t> values);
    void table(std::string_view name, std::span<const std::uint32_t> words);
    void include(std::string_view file);
};

/// `count` digits of a number from 0 up.
std::vector<std::int64_t> plain_digits(mpz_class value, int count, int bits);

}  // namespace ecbench
