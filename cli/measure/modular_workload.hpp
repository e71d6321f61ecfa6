// The inputs of modular products and powers, and the reference's answers.
#pragma once

#include <map>

#include "algos/reference/modular.hpp"
#include "cli/measure/trial.hpp"

namespace ecbench {

class ModularWorkload final : public Workload {
public:
    ModularWorkload(const ModularTask& task, Word seed, const Method& method)
        : task_(task), seed_(seed), method_(method) {}

    std::unique_ptr<Trial> prepare(Case& spec) override;

private:
    friend class ModularTrial;

    struct Pool {
        std::vector<ModularInput> inputs;
        std::vector<ModularInput> warm_up;
        std::vector<std::vector<Word>> expected;  ///< Each is computed on first use, once for all cases.
    };

    ModularTask task_;
    Word seed_;
    Method method_;
    std::map<Sharing, Pool> pools_;
    /// One call's, shared by the trials, which take turns. Problems point into a pool, so a batch costs only
    /// these.
    std::vector<ModularProblem> problems_;
    std::vector<Word> results_;
};

/// Throws WrongResult, with the input, if the two differ.
void require_equal(Operation operation, const ModularInput& input, WordSpan result, WordSpan expected);

}  // namespace ecbench
