#include "cli/verify/checker.hpp"

#include "cli/measure/modular_workload.hpp"
#include "cli/measure/scalar_workload.hpp"
#include "cli/sandbox.hpp"
#include "threads/cores.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

std::vector<AffinePoint> multiply_all(Case& spec, std::span<const ScalarProblem> problems) {
    const Sandbox::Step step(0);
    std::optional<ScopedPin> pin;
    if (spec.threads() > 1) pin.emplace();
    std::vector<AffinePoint> results(problems.size(), kUnwritten);
    const auto multiplier = prepare_workers(*spec.algorithm, *spec.curve, spec.settings, spec.workers);
    multiplier->multiply(problems, results);
    multiplier->complete(problems, results);
    return results;
}

/// Calls compare(i, result) for each of the inputs that the case takes, and returns how many it did.
template <class Compare>
std::size_t compare_all(Case& spec, std::span<const ModularInput> inputs, Compare compare) {
    const Sandbox::Step step(0);
    std::optional<ScopedPin> pin;
    if (spec.threads() > 1) pin.emplace();
    const auto engine = prepare_workers(*spec.algorithm, spec.task(), spec.settings, spec.workers);
    std::vector<std::size_t> indices;
    std::vector<ModularInput> taken;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const int bits = inputs[i].modulus->bits();
        if (spec.bits != kAnyBits && bits != spec.bits) continue;
        if (!spec.algorithm->size_objection(bits, inputs[i].b_bits).empty()) continue;
        if (!engine->objection(*inputs[i].modulus).empty()) continue;
        indices.push_back(i);
        taken.push_back(inputs[i]);
    }
    if (taken.empty()) throw Inapplicable("no input has a size that it takes");
    const auto results = compute_all(*engine, taken);
    for (std::size_t i = 0; i < taken.size(); ++i) compare(indices[i], results[i]);
    return taken.size();
}

[[noreturn]] void disagree(const Location& where) {
    throw WrongResult(concat("it disagrees with ", where.str()));
}

std::size_t check_powers(Case& spec, std::span<const RsaPower> powers) {
    std::vector<ModularInput> inputs;
    for (const RsaPower& power : powers) inputs.push_back(power.input);
    return compare_all(spec, inputs, [&](std::size_t i, WordSpan result) {
        if (to_integer(result) != powers[i].expected) disagree(powers[i].where);
    });
}

}  // namespace

std::size_t Checker::check(Case& spec) {
    if (spec.curve == nullptr) return check_moduli(spec);
    if (spec.operation == Operation::kScalarMul) return check_scalars(spec);
    const Sandbox::Step step(0);
    const std::unique_ptr<Trial> trial = workloads_.of(spec).prepare(spec);
    trial->load(0);
    trial->run();
    return trial->check();
}

std::size_t Checker::check_scalars(Case& spec) {
    ProblemSet& set = problems_[spec.curve];
    if (set.problems.empty()) {
        const auto reference = Reference::of(*spec.curve);
        set = edge_problems(*reference);
        set.append(solve(*reference, random_problems(*reference, seed_, method_.inputs)));
    }
    const auto results = multiply_all(spec, set.problems);
    for (std::size_t i = 0; i < results.size(); ++i)
        require_equal(set.problems[i], results[i], set.expected[i]);
    return results.size();
}

std::size_t Checker::check_moduli(Case& spec) {
    solve_moduli(spec);
    return compare_all(spec, inputs_, [&](std::size_t i, WordSpan result) {
        require_equal(spec.operation, inputs_[i], result, answers_[i]);
    });
}

void Checker::solve_moduli(const Case& spec) {
    const std::string name = concat(spec.workload(), ",", static_cast<int>(spec.sharing));
    if (name == solved_) return;
    solved_ = name;
    // A chain is the products that mod-mul checks at every size, so a short one is enough.
    const bool sized = spec.bits != kAnyBits;
    const int bits = sized ? spec.bits : 193;
    inputs_ = random_inputs(spec.operation, bits, spec.sharing, seed_, method_.inputs);
    for (const int size :
         sized || spec.operation == Operation::kModMulChain ? std::vector{bits} : edge_sizes()) {
        const std::vector<ModularInput> edges = edge_inputs(spec.operation, size);
        inputs_.insert(inputs_.end(), edges.begin(), edges.end());
    }
    answers_.clear();
    for (const ModularInput& input : inputs_) answers_.push_back(reference_answer(spec.operation, input));
}

std::size_t check_vectors(Case& spec, const Vectors& vectors) {
    if (spec.operation == Operation::kModExp) return check_powers(spec, vectors.powers);
    if (!vectors.curves.contains(spec.curve) || spec.operation != Operation::kScalarMul)
        throw Inapplicable("the files hold nothing for it");
    const auto& products = vectors.curves.at(spec.curve).products;
    std::vector<ScalarProblem> problems;
    problems.reserve(products.size());
    for (const auto& product : products) problems.push_back(product.problem);
    std::vector<AffinePoint> results = multiply_all(spec, problems);
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (products[i].x_only) results[i].y = {};
        if (results[i] != products[i].expected) disagree(products[i].where);
    }
    return results.size();
}

}  // namespace ecbench
