// The merged constants of a plan, in rows with a word for each thread. gpu/kernels/rns.cl names the rows.
#pragma once

#include "gpu/rns/plan.hpp"

namespace ecbench {

using RnsWords = std::vector<std::uint32_t>;

/// The 32-bit limbs that hold n·M', the largest number on the way back to binary.
int binary_limbs(const RnsPlan& plan);

class RnsConstants {
public:
    explicit RnsConstants(RnsPlan plan);

    const RnsPlan& plan() const { return plan_; }

    /// Each channel's moduli and factors.
    RnsWords channel_rows() const;
    /// Antão's μ: n rows with the weight of each digit of the first base in the second, and n for the way
    /// back. If all operations have one modulus, the first n can take in its factor.
    RnsWords weight_rows(const mpz_class* only_modulus) const;
    /// For the way back to binary: the limbs of each M'/m'j, and M' as a divisor. Then, if an extension is by
    /// mixed radix, 2n rows of inverses.
    RnsWords other_tables() const;

    /// The factors that depend on the modulus, which must be coprime to the first base, and M² modulo it.
    RnsWords modulus_rows(const mpz_class& modulus) const;
    /// A number's row in each base.
    RnsWords residue_rows(const mpz_class& value) const;
    /// A position, the divisor's bits from there up plus 1 (unless it is 0), and its limbs.
    RnsWords divisor(const mpz_class& value) const;

private:
    /// Of one thread. In the redundant channel both moduli are 2^w.
    struct Channel {
        std::uint64_t first;
        std::uint64_t second;
        std::uint64_t to_digit = 1;  ///< From a residue in the first base to what its extension takes.
        std::uint64_t to_xi = 1;     ///< From what the second base holds to ξ.
        std::uint64_t scale = 1;     ///< From a residue in the second base to what it holds.
        std::uint64_t over_range = 0;
    };

    template <class Value>
    void add_row(RnsWords& words, Value value) const {
        for (const Channel& channel : channels_) words.push_back(static_cast<std::uint32_t>(value(channel)));
    }
    static std::uint64_t quotient_factor(const Channel& channel, const mpz_class& modulus);

    RnsPlan plan_;
    std::vector<Channel> channels_;
};

}  // namespace ecbench
