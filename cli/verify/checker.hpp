// Checks one case against the reference, or against NIST's files.
#pragma once

#include "cli/measure/rounds.hpp"
#include "cli/verify/cavp.hpp"

namespace ecbench {

/// Each check returns how many results it compared, or throws WrongResult.
class Checker {
public:
    Checker(Word seed, const Method& method) : seed_(seed), method_(method), workloads_(seed, method) {}

    /// Edge cases and random inputs. Cases of one workload in a row share the reference's answers.
    std::size_t check(Case& spec);

private:
    std::size_t check_scalars(Case& spec);
    std::size_t check_moduli(Case& spec);
    void solve_moduli(const Case& spec);

    Word seed_;
    Method method_;
    WorkloadCache workloads_;
    std::map<const Curve*, ProblemSet> problems_;
    std::string solved_;  ///< The workload of the next two.
    std::vector<ModularInput> inputs_;
    std::vector<std::vector<Word>> answers_;
};

/// Throws Inapplicable if the files hold nothing for the case.
std::size_t check_vectors(Case& spec, const Vectors& vectors);

}  // namespace ecbench
