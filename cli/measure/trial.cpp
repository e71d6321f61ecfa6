#include "cli/measure/trial.hpp"

#include "cli/measure/scalar_workload.hpp"

namespace ecbench {

std::unique_ptr<Workload> Workload::of(const Case& example, Word seed, const Method& method) {
    return std::make_unique<ScalarWorkload>(*example.curve, seed, method);
}

}  // namespace ecbench
