// Recode, multiply, convert to affine: one thread, in either direction.
#pragma once

#include "algos/engine/multiplier.hpp"
#include "algos/scalar/chain.hpp"

namespace ecbench {

/// Method is LeftToRight or RightToLeft.
template <class Method>
class Sequential final : public Multiplier {
public:
    Sequential(const Chain& chain, const Natural& order, int width)
        : chain_(chain), recoder_(chain.sole_recoder(order, width)), method_(chain, width) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            Point product;
            chain_.recode(digits_, recoder_, problems[i].k);
            method_.multiply(product, digits_, problems[i].point);
            chain_.group().to_affine(results[i], product);
        }
    }

private:
    Chain chain_;
    Recoder recoder_;
    Method method_;
    Digits digits_;
};

}  // namespace ecbench
