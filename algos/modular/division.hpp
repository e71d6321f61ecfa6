// The remainder of a long division: Knuth's Algorithm D.
#pragma once

#include "algos/engine/modulus.hpp"
#include "algos/montgomery/kernels.hpp"

namespace ecbench {

class Division {
public:
    static constexpr int kScratchNumbers = 0;

    Division(const Modulus& modulus, int /*parameter*/);

    static int products(int n) { return n * (n + 1); }

    /// out[0, n) = t[0, size) mod M, where size >= n. It spoils t, and one word more. Variable time.
    void remainder(Word* out, Word* t, int size, const WordKernels& kernels) const;
    void reduce(Word* out, Word* t, const WordKernels& kernels) const { remainder(out, t, 2 * n_, kernels); }

private:
    Word estimate(const Word* top) const;

    int n_;
    int shift_;
    std::vector<Word> divisor_;  ///< M, shifted until its top bit is set.
    std::vector<Word> negated_;  ///< 2^(64n) less that, so that the kernels need only add.
};

}  // namespace ecbench
