// Brings stored data of format 1 to today's names, as it is read.
#pragma once

#include "cli/text/document.hpp"
#include "cli/text/json.hpp"

namespace ecbench {

/// NIST's name for Wei25519. In format 1 it stands for Robert-25519.
inline constexpr std::string_view kAmbiguousCurve = "W-25519";

/// A line of results.jsonl. Its id stays.
void migrate_record(Json& record);
void migrate_presentation(Json& presentation);
/// Returns whether it renamed a curve.
bool migrate_experiment(Node& experiment);

}  // namespace ecbench
