// Divides an experiment among several runs. Every machine comes to the same division.
#pragma once

#include "cli/experiment/case.hpp"

namespace ecbench {

struct Shard {
    static constexpr int kMaxCount = 10'000;

    int number = 1;  ///< From 1.
    int count = 1;

    /// I/N.
    static Shard parse(std::string_view text);
};

/// The number of each case's shard. The cases of a workload stay together unless they are too many for one
/// shard; then they are dealt out in turn, so that each part has as many costly ones.
std::vector<int> deal_shards(std::span<const Case* const> cases, int count);

}  // namespace ecbench
