// `"measure": "operations"`: an algorithm on a counting field.
#pragma once

#include "cli/experiment/case.hpp"

namespace ecbench {

/// {"field": {...}, "point": {...}}, each count divided by `operations`.
Json counts_json(const OperationCounts& counts, double operations);

/// A team's members take turns in the calling thread, so that each one's share is known.
class OperationCounter final : public Multiplier {
public:
    explicit OperationCounter(Case& spec);

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override;

    /// The record's `operations`: means over the multiplications so far.
    Json means() const;

private:
    /// Moves what has been counted since the last call to the total and, unless `name` is empty, to that
    /// part.
    void book(std::string_view name);

    OperationCounts fresh_;
    OperationCounts total_;
    std::vector<std::pair<std::string_view, OperationCounts>> parts_;
    std::size_t multiplications_ = 0;
    std::unique_ptr<Multiplier> multiplier_;
};

}  // namespace ecbench
