#include <unistd.h>

#include <iostream>
#include <set>

#include "cli/commands/execute.hpp"
#include "cli/measure/rounds.hpp"
#include "cli/measure/scalar_workload.hpp"
#include "cli/text/table.hpp"
#include "cli/text/terminal.hpp"
#include "cli/verify/cavp.hpp"
#include "cli/verify/variants.hpp"
#include "threads/cores.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

struct Tally {
    std::size_t cases = 0;
    std::size_t checked = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;
};

std::vector<AffinePoint> multiply_all(Case& spec, std::span<const ScalarProblem> problems) {
    std::optional<ScopedPin> pin;
    if (spec.threads() > 1) pin.emplace();
    std::vector<AffinePoint> results(problems.size(), kUnwritten);
    prepare_workers(*spec.algorithm, *spec.curve, spec.settings, spec.workers)->multiply(problems, results);
    return results;
}

class Verifier {
public:
    Verifier(const Experiment& experiment, const std::vector<std::string>& files)
        : experiment_(experiment), workloads_(experiment.seed, experiment.method) {
        if (!files.empty()) vectors_.emplace();
        for (const std::string& file : files) vectors_->read(file);
    }

    void verify(Case& spec) {
        Tally& tally = tallies_[spec.algorithm];
        try {
            spec.require_runnable();
            any_runnable_ = true;
            if (vectors_ &&
                (!vectors_->curves.contains(spec.curve) || spec.operation != Operation::kScalarMul)) {
                throw Inapplicable("the files hold nothing for it");
            }
            tally.checked += check(spec);
            ++tally.cases;
        } catch (const Inapplicable&) {
            ++tally.skipped;
        } catch (const Unavailable& reason) {
            ++tally.skipped;
            unavailable_.insert(reason.what());
        } catch (const std::exception& error) {
            ++tally.failed;
            complain(concat(spec.name(), " on ", spec.workload(), " is wrong: ", error.what()));
        }
    }

    int report(const Registry& registry) {
        Table table{.columns = {{"algorithm"},
                                {"cases passed", true},
                                {"results checked", true},
                                {"cases failed", true},
                                {"cases skipped", true}}};
        Tally total;
        const auto add = [&](std::string_view name, const Tally& t) {
            table.rows.push_back(
                {std::string(name), concat(t.cases), concat(t.checked), concat(t.failed), concat(t.skipped)});
            total = {total.cases + t.cases, total.checked + t.checked, total.failed + t.failed,
                     total.skipped + t.skipped};
        };
        for (const Algorithm& algorithm : registry.algorithms) {
            if (tallies_.contains(&algorithm)) add(algorithm.name, tallies_[&algorithm]);
        }
        const std::size_t by_algorithms = total.cases + total.failed;
        if (vectors_) add("(point validation)", validations());
        for (const std::string& reason : unavailable_) table.notes.push_back("Skipped: " + reason + ".");
        if (vectors_ && vectors_->skipped > 0) {
            table.notes.push_back(concat("Skipped: ", counted(vectors_->skipped, "vector"),
                                         " for other curves or operations."));
        }
        table.notes.push_back(concat(total.checked, " results checked; cases: ", total.cases, " passed, ",
                                     total.failed, " failed, ", total.skipped, " skipped."));
        std::cout << render({&table, 1}, Format::kTable, use_colour(STDOUT_FILENO)) << std::flush;
        if (total.failed > 0) return kWrongOrFailed;
        if (by_algorithms > 0 && total.checked > 0) return kSuccess;
        if (tallies_.size() == 1 && !any_runnable_ && !unavailable_.empty())
            throw Unavailable(*unavailable_.begin());
        complain("nothing was checked: no case applies");
        return kWrongOrFailed;
    }

private:
    std::size_t check(Case& spec) {
        used_.insert(spec.curve);
        if (vectors_) return check_vectors(spec);
        if (spec.operation != Operation::kScalarMul) return check_trial(spec);
        const auto [found, is_new] = problems_.try_emplace(spec.curve);
        ProblemSet& set = found->second;
        if (is_new) {
            const auto reference = Reference::of(*spec.curve);
            set = edge_problems(*reference);
            set.append(
                solve(*reference, random_problems(*reference, experiment_.seed, experiment_.method.inputs)));
        }
        const auto results = multiply_all(spec, set.problems);
        for (std::size_t i = 0; i < results.size(); ++i)
            require_equal(set.problems[i], results[i], set.expected[i]);
        return results.size();
    }

    std::size_t check_trial(Case& spec) {
        const std::unique_ptr<Trial> trial = workloads_.of(spec).prepare(spec);
        trial->load(0);
        trial->run();
        return trial->check();
    }

    std::size_t check_vectors(Case& spec) {
        const auto& products = vectors_->curves.at(spec.curve).products;
        std::vector<ScalarProblem> problems;
        problems.reserve(products.size());
        for (const auto& product : products) problems.push_back(product.problem);
        std::vector<AffinePoint> results = multiply_all(spec, problems);
        for (std::size_t i = 0; i < results.size(); ++i) {
            if (products[i].x_only) results[i].y = {};
            if (results[i] != products[i].expected)
                throw WrongResult(concat("it disagrees with ", products[i].where.str()));
        }
        return results.size();
    }

    Tally validations() const {
        Tally tally;
        for (const Curve* curve : used_) {
            const CurveVectors& vectors = vectors_->curves.at(curve);
            for (const std::string& disagreement : vectors.disagreements) complain(disagreement);
            tally.checked += vectors.validations;
            if (vectors.validations > 0) ++(vectors.disagreements.empty() ? tally.cases : tally.failed);
        }
        return tally;
    }

    const Experiment& experiment_;
    WorkloadCache workloads_;
    std::optional<Vectors> vectors_;
    std::map<const Curve*, ProblemSet> problems_;
    std::map<const Algorithm*, Tally> tallies_;
    std::set<const Curve*> used_;
    std::set<std::string> unavailable_;
    bool any_runnable_ = false;
};

/// The case again, as it was before `auto` was resolved.
Case unresolved(const Case& resolved, const Axes& fixed) {
    Case spec = resolved;
    spec.skip_reason.clear();
    spec.unavailable = false;
    spec.settings = Settings(spec.algorithm->options);
    for (const auto& [option, value, unused] : resolved.settings.entries()) {
        if (value && find_axis(fixed, option->name) != nullptr) spec.settings.set(*option, *value);
    }
    return spec;
}

}  // namespace

int verify_command(const CaseArguments& cases, const std::vector<std::string>& sets,
                   const std::vector<std::string>& vectors, const Registry& registry) {
    CaseArguments named = cases;
    if (named.algorithms.empty()) {
        for (const Algorithm& algorithm : registry.algorithms) named.algorithms.emplace_back(algorithm.name);
    }
    Experiment experiment = experiment_from(named, registry);
    experiment.method.inputs = 16;
    std::vector<std::string_view> curves;
    for (const Curve& curve : built_in_curves()) curves.push_back(curve.name);
    const Location where{"command line"};
    experiment.defaults = {make_axis(where, "curve", join(curves, ","), registry),
                           make_axis(where, "batch", std::to_string(Case::kMaxWorkers), registry)};
    for (const std::string& assignment : sets) experiment.set(assignment, registry);

    std::vector<Case> variants;
    for (const Case& resolved : experiment.cases(registry)) {
        Case start = unresolved(resolved, experiment.overrides);
        std::erase(start.shown, "dependency");
        const bool every_operation =
            find_axis(experiment.overrides, "operation") == nullptr && start.curve != nullptr;
        const bool widen = every_operation && start.operation == Operation::kScalarMul;
        for (const Operation operation : widen ? start.algorithm->operations : std::vector{start.operation}) {
            start.operation = operation;
            if (is_part(operation)) start.batch = 1;
            for (Case& variant : variants_of(start, experiment.overrides))
                variants.push_back(std::move(variant));
        }
    }

    // Cases of one workload in a row share the reference's answers.
    std::stable_sort(variants.begin(), variants.end(), [](const Case& a, const Case& b) {
        return std::pair(a.curve, a.operation) < std::pair(b.curve, b.operation);
    });

    Verifier verifier(experiment, vectors);
    {
        Progress progress;
        for (std::size_t i = 0; i < variants.size(); ++i) {
            progress.show(static_cast<double>(i) / static_cast<double>(variants.size()),
                          variants[i].workload());
            verifier.verify(variants[i]);
        }
    }
    return verifier.report(registry);
}

}  // namespace ecbench
