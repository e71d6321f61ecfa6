#include "cli/measure/trial.hpp"

#include <numeric>

#include "cli/measure/modular_workload.hpp"
#include "cli/measure/part_workload.hpp"
#include "cli/measure/scalar_workload.hpp"

namespace ecbench {

std::unique_ptr<Workload> Workload::of(const Case& example, Word seed, const Method& method) {
    if (example.curve == nullptr) return std::make_unique<ModularWorkload>(example.task(), seed, method);
    if (is_part(example.operation))
        return std::make_unique<PartWorkload>(*example.curve, example.operation, seed, method);
    return std::make_unique<ScalarWorkload>(*example.curve, seed, method);
}

std::size_t Workload::pool_size(const Method& method, std::size_t batch) {
    // Large batches repeat this many inputs. It is prime, so that successive calls start at different ones.
    constexpr std::size_t kPoolSize = 1021;
    const std::size_t inputs = method.inputs;
    std::size_t size = std::min(inputs * batch, std::max(inputs, kPoolSize));
    // Calls repeat after size / gcd(size, batch) of them, and must all differ.
    while (size / std::gcd(size, batch) < inputs) ++size;
    return size;
}

}  // namespace ecbench
