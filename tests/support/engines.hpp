// Prepared algorithms as the C++ tests call them.
#pragma once

#include <algorithm>
#include <memory>

#include "algos/algorithm/algorithm.hpp"
#include "algos/engine/multiplier.hpp"
#include "algos/inputs/modular.hpp"

namespace ecbench {

inline Task on(const Curve& curve, Operation operation = Operation::kScalarMul) {
    return {operation, &curve};
}

template <class Kind>
std::unique_ptr<Kind> prepared(const Algorithm& algorithm, const Task& task, Settings& settings) {
    Engine* engine = algorithm.prepare({task, settings, 0, algorithm.threads(settings)}).release();
    return std::unique_ptr<Kind>(&dynamic_cast<Kind&>(*engine));
}

/// Answers all inputs in one call, sorted by length as the commands sort them.
inline std::vector<std::vector<Word>> compute_all(ModularEngine& engine,
                                                  std::span<const ModularInput> inputs) {
    std::vector<std::vector<Word>> results;
    std::vector<ModularProblem> problems;
    for (const ModularInput& input : inputs)
        problems.push_back(input.problem(results.emplace_back(input.a.size(), ~Word{0}).data()));
    std::stable_sort(problems.begin(), problems.end(), [](const ModularProblem& a, const ModularProblem& b) {
        return std::pair(a.modulus->bits(), a.b_bits) < std::pair(b.modulus->bits(), b.b_bits);
    });
    engine.set_up(problems);
    engine.compute(problems);
    engine.rest();
    return results;
}

}  // namespace ecbench
