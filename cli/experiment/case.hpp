// One algorithm on one workload with one value for each option.
#pragma once
#include "cli/experiment/method.hpp"
#include "cli/operations/problems.hpp"
#include "cli/record/case_keys.hpp"

namespace ecbench {

enum class Measure { kTime, kOperations };

constexpr std::array<std::string_view, 2> names_of(Measure /*any*/) {
    return {"time", "operations"};
}

/// Whether each repetition of a single operation needs the one before it.
enum class Dependency { kChain, kStream };

constexpr std::array<std::string_view, 2> names_of(Dependency /*any*/) {
    return {"chain", "stream"};
}

constexpr std::array<std::string_view, 3> names_of(Sharing /*any*/) {
    return {"none", "modulus", "key"};
}

struct Case {
    static constexpr int kMaxBatch = 1'000'000;
    static constexpr int kMaxWorkers = 1024;
    static constexpr int kUsualBits = 2048;  ///< For a command that names no size.

    const Algorithm* algorithm = nullptr;
    Operation operation = Operation::kScalarMul;
    const Curve* curve = nullptr;
    int bits = kAnyBits;  ///< If there is no curve.
    Sharing sharing = Sharing::kNone;
    int batch = 1;
    int workers = 1;
    Measure measure = Measure::kTime;
    Dependency dependency = Dependency::kChain;  ///< For single field and point operations.
    int sweep = 0;                               ///< Its place in the experiment's `cases`.
    std::string label{};
    Settings settings{};
    /// The keys that name() spells out: the options that were given or, beside a label, only those swept.
    std::vector<std::string_view> shown{};

    /// Options with the values that were asked for, which only other algorithms have.
    std::vector<std::pair<std::string_view, std::string>> lacking{};

    /// Why the case is skipped, once resolve() has run. Empty if it is not.
    std::string skip_reason{};
    bool unavailable = false;  ///< Whether that reason lies with this machine or build.

    /// Throws Inapplicable if the algorithm cannot do this work on any machine.
    void require_applicable() const;
    /// Replaces `auto`, or finds why the case cannot run.
    void resolve();
    /// Throws Inapplicable or Unavailable if the case is skipped.
    void require_runnable() const;

    /// What it will load, once it is resolved.
    std::vector<Module> modules() const;
    int threads() const { return workers * algorithm->threads(settings); }
    Task task() const { return {operation, curve, bits, batch}; }
    /// Of a sum. 0 for any other operation.
    int terms() const;
    Shape shape() const;
    /// Cases with the same workload can be compared, and get the same inputs if they share the same.
    std::string workload() const;
    std::string name() const;
    /// With batch, workers and sharing, if they are not the usual ones.
    std::string name_with_sizes() const;
    /// The options that were set and have no effect here, such as a window with NAF.
    std::vector<std::string_view> ignored_options() const;

    CaseKeys keys() const;
    bool matches(const Selector& selector) const { return selector.empty() || selects(selector, keys()); }
    /// Taken before preparing, so an option that is chosen by measuring counts as `auto`.
    std::string id(Word seed, const Method& method) const;
};

/// A choice by its name, and an integer as a number.
Value option_value(const Option& option, int value);

}  // namespace ecbench
