#include "algos/scalar/counted.hpp"
#include "algos/scalar/options.hpp"
#include "algos/scalar/pippenger/buckets.hpp"
#include "algos/scalar/pippenger/lane_adder.hpp"

namespace ecbench {

std::unique_ptr<AffineAdder> make_adder(const Setup& setup) {
    if (setup.settings.get<bool>(kSimd)) refuse_counting_in_lanes(setup);
    const auto make = compiled_or_counted<false>(as_simd_says(kAdderCode, setup.settings), setup,
                                                 []<class K>(K) { return &new_adder<K>; });
    return std::unique_ptr<AffineAdder>(make(setup.curve()));
}

}  // namespace ecbench
