// Checks the cases that cover an algorithm's options, against the reference or NIST's files.
#pragma once

#include "cli/experiment/experiment.hpp"
#include "cli/verify/cavp.hpp"

namespace ecbench {

class Checker {
public:
    /// Without vectors it takes edge cases and random inputs. With `own_batch`, each call has the case's
    /// batch. Otherwise one call has all the inputs, and a few short ones follow.
    Checker(Word seed, const Method& method, const Vectors* vectors, bool own_batch = false)
        : seed_(seed), method_(method), vectors_(vectors), own_batch_(own_batch) {}

    static constexpr int kUsualInputs = 16;
    static Checker usual() { return {1, {.inputs = kUsualInputs}, nullptr}; }

    /// Returns for how many inputs it compared the results. Throws WrongResult, or Inapplicable if it has no
    /// input for the case. Cases of one workload in a row share the reference's answers.
    std::size_t check(Case& spec);

private:
    void make_problems(const Case& spec);
    void check_output(std::size_t place, std::size_t input);

    Word seed_;
    Method method_;
    const Vectors* vectors_;
    bool own_batch_;
    std::string workload_;  ///< Of the next two.
    std::unique_ptr<Problems> problems_;
    std::vector<const Vector*> published_;  ///< For each input, if there are vectors.
};

/// `start` resolved, and then with each other value of each option in turn, and with every combination of
/// those that select code. A wide range gives its ends and its middle. Options in `fixed` keep their values.
/// Cases that come out the same are kept once.
std::vector<Case> variants_of(const Case& start, const Axes& fixed);

/// Fewer, since each kernel takes seconds to compile. The options that select code are varied everywhere, and
/// all else only on P-224 and on moduli of 300 bits.
std::vector<Case> kernel_variants_of(const Case& start, const Axes& fixed);

/// What `verify` checks for a command line: those variants of each algorithm, on each workload and operation.
std::vector<Case> every_variant(Experiment experiment, bool for_vectors = false);

}  // namespace ecbench
