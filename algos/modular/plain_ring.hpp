// What the classic method and Barrett's share: whole words, no domain, and a reduction after each product.
#pragma once

#include "algos/modular/long_words.hpp"
#include "algos/modular/ring.hpp"

namespace ecbench {

/// Reduction is made from a Modulus, and has reduce(), products() and kScratchNumbers. Variable time.
template <class Reduction>
class PlainRing final : public Ring {
public:
    explicit PlainRing(const WordKernels& kernels) : kernels_(kernels) {}

    int set_up(ModularProblems lanes) override {
        Modulus& modulus = *lanes.front().modulus;
        modulus.derive<Reduction>();
        product_.reserve((2 + Reduction::kScratchNumbers) * (modulus.size() + 2));
        return whole_lines(modulus.size());
    }

    int enter(ModularProblems lanes) override {
        const Modulus& modulus = *lanes.front().modulus;
        reduction_ = &modulus.derived<Reduction>();
        n_ = modulus.size();
        return whole_lines(n_);
    }

    void load(Word* number, int /*lane*/, WordSpan value) override { copy_padded(number, n_, value); }
    void store(Word* result, const Word* number, int /*lane*/) override { std::copy_n(number, n_, result); }

    void multiply(Word* out, const Word* a, const Word* b) override {
        kernels_.multiply(product_.data(), a, n_, b, n_, 0, 2 * n_);
        reduction_->reduce(out, product_.data(), kernels_);
    }

    void square(Word* out, const Word* a, int times) override {
        for (; times > 0; --times, a = out) {
            kernels_.square(product_.data(), a, n_);
            reduction_->reduce(out, product_.data(), kernels_);
        }
    }

    FieldFloor floor() const override {
        const int reduction = Reduction::products(n_);
        return {MultiplyInstruction::kMul, n_ * n_ + reduction, n_ * (n_ + 1) / 2 + reduction};
    }

private:
    const WordKernels& kernels_;
    const Reduction* reduction_ = nullptr;
    int n_ = 0;
    WordBuffer product_;  ///< 2n words, then the reduction's scratch space.
};

}  // namespace ecbench
