// Figure 3 of Martins and Sousa, on whole words. Only half of each product is computed.
#include "algos/base/integer.hpp"
#include "algos/modular/algorithms.hpp"
#include "algos/modular/options.hpp"
#include "algos/modular/plain_ring.hpp"

namespace ecbench {
namespace {

class BarrettReduction {
public:
    static constexpr int kScratchNumbers = 4;

    BarrettReduction(const Modulus& modulus, int /*parameter*/)
        : n_(modulus.size()),
          m_(modulus.words().data()),
          mu_(to_words((mpz_class(1) << 2 * n_ * kWordBits) / to_integer(modulus.words()), n_ + 1)) {}

    static int products(int n) { return n * n + 4 * n; }

    void reduce(Word* out, Word* t, const WordKernels& kernels) const {
        Word* estimate = t + 2 * n_;
        Word* multiple = estimate + 2 * n_ + 2;
        // The quotient is at most 2 too small, and at most 1 more for the columns that are left out.
        kernels.multiply(estimate, t + n_ - 1, n_ + 1, mu_.data(), n_ + 1, n_ - 1, 2 * n_ + 2);
        kernels.multiply(multiple, m_, n_, estimate + n_ + 1, n_, 0, n_ + 1);
        subtract_words(t, t, multiple, n_ + 1);
        subtract_while_above(t, m_, n_);
        std::copy_n(t, n_, out);
    }

private:
    int n_;
    const Word* m_;
    std::vector<Word> mu_;  ///< ⌊2^(128n)/M⌋.
};

}  // namespace

Algorithm barrett() {
    return plain_algorithm(
        "barrett", "a product, then Barrett's estimate of the quotient", [](const Setup& setup) {
            return engine_for(setup, std::make_unique<PlainRing<BarrettReduction>>(word_kernels(setup)));
        });
}

}  // namespace ecbench
