// The verdicts on an experiment's claims, from its records' confidence intervals.
#pragma once

#include "cli/results/rows.hpp"

namespace ecbench {

/// A list of {"paper", "claim", "published", "measured", "verdict", "reason"}.
Json judge_claims(const Records& records, const Json& presentation, const std::string& paper);

Table claims_table(const Json& verdicts);

}  // namespace ecbench
