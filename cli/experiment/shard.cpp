#include "cli/experiment/shard.hpp"

#include <map>
#include <set>

#include "cli/experiment/plan.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

/// Each part repeats the baseline and the reference's work, which fewer cases would not
/// repay.
constexpr std::size_t kLeastPart = 6;

struct ShardPart {
    std::vector<std::size_t> cases;
    double cost = 0;
};

/// Only to tell large work from small. It must not be measured, or machines would disagree.
double rough_cost(const Case& spec) {
    const double bits = spec.curve != nullptr ? 2 * spec.curve->field.bits() : spec.bits;
    return bits * bits * bits * spec.batch * std::max(1, spec.terms);
}

std::vector<ShardPart> parts_for(std::span<const Case* const> cases, std::size_t shards) {
    std::map<std::string, std::vector<std::size_t>> workloads;
    for (std::size_t i = 0; i < cases.size(); ++i) workloads[cases[i]->workload()].push_back(i);
    const std::size_t most = std::min(Plan::kMaxGroup, (cases.size() + shards - 1) / shards);
    std::vector<ShardPart> parts;
    for (const auto& [name, members] : workloads) {
        const std::size_t first = parts.size();
        const std::size_t count =
            members.size() <= most ? 1 : std::clamp<std::size_t>(members.size() / kLeastPart, 1, shards);
        parts.resize(first + count);
        for (std::size_t i = 0; i < members.size(); ++i) {
            // Each turn starts a part further on, lest an axis of that length give every part just one value.
            ShardPart& part = parts[first + (i + i / count) % count];
            part.cases.push_back(members[i]);
            part.cost += rough_cost(*cases[members[i]]);
        }
    }
    return parts;
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    const Location flag{"--shard"};
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() != 2) flag.fail("expected I/N, such as 1/4, not {}", quote(text));
    const auto count = static_cast<int>(parse_count(flag, "N", parts[1], 1, kMaxCount));
    return {static_cast<int>(parse_count(flag, "I", parts[0], 1, count)), count};
}

std::vector<int> deal_shards(std::span<const Case* const> cases, int count) {
    std::vector<ShardPart> parts = parts_for(cases, count);
    std::ranges::stable_sort(parts, std::greater(),
                             [](const ShardPart& part) { return std::pair(part.cases.size(), part.cost); });
    // The largest part goes to the shard with the fewest cases so far, and among those the least work.
    std::set<std::tuple<std::size_t, double, int>> loads;
    for (int number = 1; number <= count; ++number) loads.emplace(0, 0, number);
    std::vector<int> numbers(cases.size());
    for (const ShardPart& part : parts) {
        const auto [size, cost, number] = loads.extract(loads.begin()).value();
        loads.emplace(size + part.cases.size(), cost + part.cost, number);
        for (const std::size_t i : part.cases) numbers[i] = number;
    }
    return numbers;
}

}  // namespace ecbench
