#include "algos/backends/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {

Algorithm ladder() {
    return {.name = "ladder",
            .summary = "Montgomery's ladder on x alone, with y recovered",
            .factories = with_x_only_mul(make_ladder),
            .options = {&kCurveIsa, &kEncoding, &kLimbs},
            .accepts = with_ladder(),
            .constant_time = true,
            .uses_a = false,
            .resolve = resolve_arithmetic};
}

}  // namespace ecbench
