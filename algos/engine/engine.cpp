// Defined here, and not in the headers, so that no module compiles them again.
#include <string>

#include "algos/engine/microbenchmark.hpp"
#include "algos/engine/modular_engine.hpp"
#include "algos/engine/multiplier.hpp"
#include "algos/engine/scheme.hpp"

namespace ecbench {

Engine::Engine() = default;
Engine::~Engine() = default;

void Engine::rest() {}

std::size_t Engine::grain() const {
    return 1;
}

Work Engine::work(std::size_t /*count*/) const {
    return {};
}

std::size_t Engine::table_bytes() const {
    return 0;
}

std::optional<double> Engine::rescue_rate() const {
    return std::nullopt;
}

template <class View>
BatchEngine<View>::BatchEngine() = default;

template <class View>
BatchEngine<View>::~BatchEngine() = default;

template <class View>
std::string BatchEngine<View>::why_inapplicable(Batch /*problem*/) {
    return "";
}

template <class View>
void BatchEngine<View>::set_up(Batch /*batch*/) {}

template <class View>
bool BatchEngine<View>::complete(Batch /*batch*/) {
    return false;
}

template class BatchEngine<ScalarBatch>;
template class BatchEngine<DoubleBaseBatch>;
template class BatchEngine<SumBatch>;
template class BatchEngine<ModularProblems>;
template class BatchEngine<SchemeBatch>;
template class BatchEngine<std::span<Chains>>;

Microbenchmark::Microbenchmark() = default;
Microbenchmark::~Microbenchmark() = default;

Work Microbenchmark::work(std::size_t /*count*/) const {
    return work_of_call;
}

}  // namespace ecbench
