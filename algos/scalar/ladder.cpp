#include "algos/curve/dispatch.hpp"
#include "algos/scalar/algorithms.hpp"

namespace ecbench {

Algorithm ladder() {
    return {.name = "ladder",
            .summary = "Montgomery's ladder on x alone, with y recovered",
            .options = {&kIsa, &kEncoding, &kLimbs},
            .constant_time = true,
            .uses_a = false,
            .objection = needs_ladder,
            .resolve = resolve_arithmetic,
            .prepare = make_ladder};
}

}  // namespace ecbench
