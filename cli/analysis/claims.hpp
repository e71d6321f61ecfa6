// The verdicts on an experiment's claims, from its records' confidence intervals.
#pragma once

#include "cli/record/presentation.hpp"
#include "cli/record/record.hpp"
#include "cli/text/table.hpp"

namespace ecbench {

/// A claim gets the last of these that any of its comparisons does.
enum class Verdict { kHolds, kUnclear, kDoesNotHold, kNotMeasurable };
constexpr std::array<std::string_view, 4> names_of(Verdict /*any*/) {
    return {"holds", "unclear", "does-not-hold", "not-measurable"};
}

/// An entry of claims.json.
struct JudgedClaim {
    std::string paper;
    std::string claim;
    Value published;
    /// For each comparison that had calm. Empty if one is not measurable.
    std::vector<std::optional<double>> measured{};
    Verdict verdict = Verdict::kHolds;
    std::string reason{};
    bool own = false;   ///< A question of the experiment's own, and no paper's claim.
    Records wanting{};  ///< If it is unclear: those whose further samples might decide it. Not stored.

    void members(Archive& a);
};

std::vector<JudgedClaim> judge_claims(const Records& records, std::span<const Claim> claims,
                                      const std::string& paper);
/// The papers' claims, and apart from them our own questions. Neither table is empty.
std::vector<Table> claims_tables(std::span<const JudgedClaim> claims);

}  // namespace ecbench
