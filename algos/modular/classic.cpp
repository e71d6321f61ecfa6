#include "algos/modular/algorithms.hpp"
#include "algos/modular/division.hpp"
#include "algos/modular/options.hpp"
#include "algos/modular/plain_ring.hpp"

namespace ecbench {

Algorithm classic() {
    return plain_algorithm("classic", "a product, then a long division", [](const Setup& setup) {
        return engine_for(setup, std::make_unique<PlainRing<Division>>(word_kernels(setup)));
    });
}

}  // namespace ecbench
