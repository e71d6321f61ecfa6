// The peers that a comparison should hold.
#pragma once

#include "cli/experiment/experiment.hpp"

namespace ecbench {

/// Adds a sweep of the peers to an experiment of one sweep, and makes the fastest the baseline.
void add_peers(Experiment& experiment);

/// Of that sweep's cases, keeps those that run here and have a rival. A peer with a routine of each timing
/// gets both.
std::vector<Case> with_applicable_peers(std::vector<Case> cases);

/// A sentence for each peer that is known to be the strongest on some of these workloads, and was not timed
/// there.
std::vector<std::string> absent_peer_notes(std::span<const CaseKeys> timed);

}  // namespace ecbench
