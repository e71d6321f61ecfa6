// The description of an algorithm. Parsing, validation, `list`, `verify` and the tests' matrix come from it.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "algos/counting/counts.hpp"
#include "algos/modular/engine.hpp"
#include "algos/multiplier.hpp"
#include "algos/option.hpp"
#include "algos/parts/part.hpp"

namespace ecbench {

/// A case that makes no sense, such as halving on a prime curve.
class Inapplicable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A sensible case that this machine or this build cannot run.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For a value of `isa`, or the like, whose instruction set is missing.
[[noreturn]] inline void fail_for_lack(const std::string& request, std::string_view missing) {
    const bool arm = missing == "neon" || missing == "pmull";
    throw Unavailable(request + " needs " + std::string(missing) + ", which this processor lacks" +
                      (arm ? "; that is ARM's" : ""));
}

struct Setup {
    const Curve& curve;
    Settings& settings;   ///< Resolved, but for the options that `prepare` fills in by measuring.
    int first_core = 0;   ///< The caller's place among this process's cores; helpers take the next ones.
    int all_threads = 1;  ///< How many threads the whole case runs at once.
    /// If set, the real formulas run on a counting field and add to this. Only one thread may use the result.
    OperationCounts* counts = nullptr;
};

/// In place of a size: the moduli may have any.
inline constexpr int kAnyBits = 0;

struct ModularTask {
    Operation operation = Operation::kModExp;
    int bits = kAnyBits;
};

/// As Setup.
struct ModularSetup {
    ModularTask task;
    Settings& settings;
    int first_core = 0;
    int all_threads = 1;
};

struct Algorithm {
    std::string_view name;
    std::string_view summary;
    std::vector<Operation> operations{Operation::kScalarMul};
    std::vector<const Option*> options{};
    bool peer = false;
    bool constant_time = false;              ///< With its default options.
    std::vector<Operation> variable_time{};  ///< The operations that `constant_time` does not cover.
    bool on_device = false;                  ///< It takes no workers, and its operations cannot be counted.
    bool uses_a = true;                      ///< Whether its formulas on a binary curve hold the curve's a.
    /// For a plugin's: the name of its file, and a hash of that file.
    std::string_view plugin{};
    Word plugin_hash = 0;
    /// What this build or this machine lacks, with what to install. Empty if nothing.
    std::string (*missing)() = [] { return std::string{}; };
    /// Why it does not apply to a curve. Empty if it does.
    std::string_view (*objection)(const Curve&) = [](const Curve&) { return std::string_view{}; };
    /// Replaces `auto`. Throws Inapplicable or Unavailable.
    void (*resolve)(const Curve&, Settings&) = [](const Curve&, Settings&) {};
    /// How many threads work on one multiplication.
    int (*threads)(const Settings&) = [](const Settings&) { return 1; };
    /// For scalar-mul.
    std::function<std::unique_ptr<Multiplier>(const Setup&)> prepare{};
    /// For the single field and point operations.
    std::unique_ptr<Part> (*prepare_part)(const Setup&, Operation) = nullptr;

    /// For the modular operations, in place of `objection`, `resolve` and `prepare`.
    std::string (*size_objection)(int modulus_bits, int b_bits) = [](int, int) { return std::string{}; };
    void (*resolve_modular)(const ModularTask&, Settings&) = [](const ModularTask&, Settings&) {};
    std::function<std::unique_ptr<ModularEngine>(const ModularSetup&)> prepare_modular{};

    bool does(Operation operation) const {
        return std::find(operations.begin(), operations.end(), operation) != operations.end();
    }
    bool is_plugin() const { return !plugin.empty(); }
    /// Whether it is ours, and has only the run-time field for the curve.
    bool is_generic_on(const Curve& curve) const {
        return !peer && !on_device && !is_plugin() && !curve.is_tuned(uses_a);
    }
    bool works_on_curves() const { return prepare != nullptr || prepare_part != nullptr; }
    bool works_on_moduli() const { return prepare_modular != nullptr; }
};

}  // namespace ecbench
