#include "cli/measure/operation_counter.hpp"

#include <nlohmann/json.hpp>

#include "threads/parallel.hpp"

namespace ecbench {

Json counts_json(const OperationCounts& counts, double operations) {
    Json json;
    for (std::size_t i = 0; i < kCountNames.size(); ++i) {
        const char* level = static_cast<Count>(i) < Count::kDouble ? "field" : "point";
        json[level][std::string(kCountNames.at(i))] = static_cast<double>(counts.values.at(i)) / operations;
    }
    return json;
}

OperationCounter::OperationCounter(Case& spec)
    : multiplier_(spec.algorithm->prepare(
          {*spec.curve, spec.settings, 0, spec.algorithm->threads(spec.settings), &fresh_})) {
    fresh_ = {};  // Set-up does not count.
}

void OperationCounter::multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) {
    multiplications_ += problems.size();
    auto* parallel = dynamic_cast<ParallelMultiplier*>(multiplier_.get());
    if (parallel == nullptr) {
        multiplier_->multiply(problems, results);
        return book("");
    }
    for (std::size_t i = 0; i < problems.size(); ++i) {
        parallel->trace(problems[i], results[i], true, [this](std::string_view role, Activity activity) {
            if (activity == Activity::kCombine) return book("post-computation");
            book(activity == Activity::kToAffine ? "to affine" : role);
        });
    }
}

void OperationCounter::book(std::string_view name) {
    auto part = std::find_if(parts_.begin(), parts_.end(), [&](const auto& p) { return p.first == name; });
    if (part == parts_.end() && !name.empty()) part = parts_.emplace(part, name, OperationCounts{});
    for (std::size_t i = 0; i < kCountNames.size(); ++i) {
        total_.values.at(i) += fresh_.values.at(i);
        if (!name.empty()) part->second.values.at(i) += fresh_.values.at(i);
    }
    fresh_ = {};
}

Json OperationCounter::means() const {
    const auto operations = static_cast<double>(multiplications_);
    Json json = counts_json(total_, operations);
    for (const auto& [name, counts] : parts_) {
        Json& part = json["parts"].emplace_back(Json{{"name", name}});
        part.update(counts_json(counts, operations));
    }
    return json;
}

}  // namespace ecbench
