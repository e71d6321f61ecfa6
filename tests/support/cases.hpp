// What the C++ tests share: curves by name, solved problems, and every setting of an algorithm.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "algos/base/errors.hpp"
#include "algos/inputs/scalar.hpp"
#include "tests/support/engines.hpp"

namespace ecbench {

inline const Curve& test_curve(std::string_view name) {
    for (const Curve& curve : built_in_curves()) {
        if (curve.name == name) return curve;
    }
    throw std::invalid_argument(std::string(name));
}

/// The papers' curves, and one of each other kind. `ecbench verify` takes the whole catalogue.
inline std::vector<std::reference_wrapper<const Curve>> sample_curves() {
    std::vector<std::reference_wrapper<const Curve>> all(papers_curves().begin(), papers_curves().end());
    for (const char* name : {"secp256k1", "Curve25519", "Ed25519", "BLS12-381", "K-163"})
        all.emplace_back(test_curve(name));
    return all;
}

/// The edge cases and some random ones.
inline const ProblemSet& test_problems(const Curve& curve) {
    static std::map<const Curve*, ProblemSet> sets;
    const auto [set, is_new] = sets.try_emplace(&curve);
    if (is_new) {
        const auto reference = Reference::of(curve);
        set->second = edge_problems(*reference);
        for (const ScalarProblem& problem : random_problems(*reference, 7, 8))
            set->second.add(*reference, problem);
    }
    return set->second;
}

inline void expect_right(Multiplier& multiplier, const Curve& curve) {
    const ProblemSet& set = test_problems(curve);
    std::vector<AffinePoint> results(set.problems.size(), curve.generator);
    multiplier.compute({set.problems, results});
    multiplier.complete({set.problems, results});
    multiplier.rest();
    for (std::size_t i = 0; i < results.size(); ++i) {
        ASSERT_TRUE(results[i] == set.expected[i]) << curve.name << ", k = " << to_integer(set.problems[i].k);
    }
}

/// Every combination of the values of `varied` that applies and runs here, resolved.
template <class Resolve>
std::vector<Settings> every_setting(const Algorithm& algorithm, Operation operation,
                                    std::initializer_list<std::string_view> varied, Resolve resolve) {
    std::vector<Settings> all{Settings(algorithm.options)};
    for (const Option* option : algorithm.options) {
        if (std::find(varied.begin(), varied.end(), option->name) == varied.end()) continue;
        std::vector<int> values;
        for (const Choice& choice : option->choices) values.push_back(choice.value);
        for (int value = option->min; option->choices.empty() && value <= option->max; ++value)
            values.push_back(value);
        for (Settings settings : std::exchange(all, {})) {
            settings.mark_unused(operation);
            const auto& entries = settings.entries();
            const bool unused = std::any_of(entries.begin(), entries.end(),
                                            [&](auto& e) { return e.option == option && e.unused; });
            for (std::size_t i = 0; i < (unused ? 1 : values.size()); ++i) {
                all.push_back(settings);
                if (!unused) all.back().set(*option, values[i]);
            }
        }
    }
    std::vector<Settings> resolved;
    for (Settings& settings : all) {
        try {
            settings.mark_unused(operation);
            resolve(settings);
            resolved.push_back(settings);
        } catch (const Inapplicable&) {
        } catch (const Unavailable&) {
        }
    }
    return resolved;
}

inline std::vector<Settings> every_setting(const Algorithm& algorithm, const Curve& curve,
                                           std::initializer_list<std::string_view> varied) {
    return every_setting(algorithm, Operation::kScalarMul, varied,
                         [&](Settings& settings) { algorithm.resolve(on(curve), settings); });
}

inline std::string settings_text(const Settings& settings) {
    std::string text;
    for (const auto& entry : settings.entries()) {
        text += std::string(entry.option->name) + "=" + std::to_string(entry.value.value_or(-1)) + " ";
    }
    return text;
}

inline void expect_right_with_every(const Algorithm& algorithm, const Curve& curve,
                                    std::initializer_list<std::string_view> varied) {
    auto all = every_setting(algorithm, curve, varied);
    ASSERT_FALSE(all.empty());
    for (Settings& settings : all) {
        SCOPED_TRACE(std::string(algorithm.name) + " " + settings_text(settings));
        expect_right(*prepared<Multiplier>(algorithm, on(curve), settings), curve);
    }
}

}  // namespace ecbench
