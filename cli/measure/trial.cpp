#include "cli/measure/trial.hpp"

#include "cli/measure/part_workload.hpp"
#include "cli/measure/scalar_workload.hpp"

namespace ecbench {

std::unique_ptr<Workload> Workload::of(const Case& example, Word seed, const Method& method) {
    if (is_part(example.operation))
        return std::make_unique<PartWorkload>(*example.curve, example.operation, seed, method);
    return std::make_unique<ScalarWorkload>(*example.curve, seed, method);
}

}  // namespace ecbench
