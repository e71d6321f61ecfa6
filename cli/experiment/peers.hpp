// The peers that a comparison should hold.
#pragma once

#include "cli/experiment/experiment.hpp"

namespace ecbench {

/// Adds a sweep of the peers to an experiment of one sweep, and makes the fastest the baseline.
void add_peers(Experiment& experiment);

/// Of that sweep's cases, keeps those that run here and have a rival. A peer with a routine of each timing
/// gets both.
std::vector<Case> with_applicable_peers(std::vector<Case> cases);

/// The peers that are known to be the strongest for the task on this processor, and are not among the
/// algorithms.
std::vector<std::string> absent_peers(const Task& task, std::span<const std::string> algorithms);
/// The same for the record's task, on its processor.
std::vector<std::string> absent_peers(const Record& record, std::span<const std::string> algorithms);

/// A sentence for each peer that is absent from the timed records of some workload.
std::vector<std::string> absent_peer_notes(const Records& timed);

}  // namespace ecbench
