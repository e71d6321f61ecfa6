// The one call that `run`, `compute` and `verify` share for modular arithmetic.
#pragma once

#include <string>

#include "algos/modular/modulus.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// mod-mul-chain computes a·b^kChainLength by that many products, and so shows the time of one without the
/// conversions around it.
inline constexpr int kChainLength = 512;

/// a·b or a^b. Factors and the base are below the modulus, and have as many words as it has.
struct ModularProblem {
    Modulus* modulus = nullptr;
    const Word* a = nullptr;
    const Word* b = nullptr;
    /// The length of b, which is public. The words that hold it have no further bits set.
    int b_bits = 0;
    Word* result = nullptr;  ///< As many words as the modulus.

    WordSpan a_words() const { return {a, modulus->words().size()}; }
    WordSpan b_words() const { return {b, static_cast<std::size_t>(words_for(b_bits))}; }
};

using ModularProblems = std::span<const ModularProblem>;

/// The work of all calls so far.
struct ModularWork {
    /// For each problem, in however many lanes they ran.
    std::uint64_t products = 0;
    std::uint64_t squares = 0;
    std::uint64_t problems = 0;
    /// The multiply instructions of those products and squares, if they are known.
    MultiplyInstruction instruction = MultiplyInstruction::kNone;
    std::uint64_t instructions = 0;
    std::uint64_t idle_lanes = 0;
};

/// A prepared modular operation. It owns its tables and threads, and serves one caller at a time.
class ModularEngine {
public:
    ModularEngine() = default;
    ModularEngine(const ModularEngine&) = delete;
    ModularEngine& operator=(const ModularEngine&) = delete;
    virtual ~ModularEngine() = default;

    /// Why, with its options, it cannot take a modulus of a size that its algorithm does. Empty if it can.
    virtual std::string objection(Modulus& /*modulus*/) { return ""; }
    /// Does what depends only on the moduli and on lengths. It comes before each compute(), and is not timed.
    virtual void set_up(ModularProblems problems) = 0;
    /// Writes every problem's result, fully reduced. Ours allocate nothing here.
    virtual void compute(ModularProblems problems) = 0;

    /// No call will come for a while: helper threads sleep until the next one.
    virtual void rest() {}
    /// Peers know none of it.
    virtual ModularWork work() const { return {}; }
};

}  // namespace ecbench
