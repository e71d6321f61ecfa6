// Which shards a folder's results come from: a list of {"shard", "of", "plan", "ids"}. Records alone could
// not tell an empty or unfinished shard from a missing or finished one.
#pragma once

#include "cli/experiment/plan.hpp"

namespace ecbench {

/// The plan must have a shard.
Json shard_entry(const Plan& plan);

/// Replaces the entry for the same shard, and returns whether there was one.
bool log_shard(Json& log, const Json& entry);

/// A sentence for each way in which the records fall short of whole experiments.
std::vector<std::string> shard_gaps(const Json& log, std::span<const Json> records);

}  // namespace ecbench
