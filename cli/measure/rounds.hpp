// Times a group of cases in interleaved rounds, checking every output.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "cli/measure/core_costs.hpp"
#include "cli/measure/cycles.hpp"
#include "cli/measure/statistics.hpp"
#include "cli/measure/trial.hpp"

namespace ecbench {

enum class Status { kOk, kSkipped, kWrong, kFailed };

inline constexpr std::array<std::string_view, 4> kStatusNames{"ok", "skipped", "wrong", "failed"};

struct Outcome {
    Case spec{};
    Status status = Status::kOk;
    std::string reason{};
    std::size_t checked = 0;
    int operations_per_call = 1;
    Samples samples{};
    std::vector<double> gigahertz{};  ///< In each round.
    std::vector<double> pace_ns{};    ///< After each round.
    int shared_core_rounds = 0;       ///< After how many of them CoreSharing found a shared core.
    Json details = Json::object();    ///< From Trial::describe().

    bool timed() const { return status == Status::kOk && !samples.empty(); }
};

/// Makes the workload of a case, and keeps it while the following cases share it.
class WorkloadCache {
public:
    WorkloadCache(Word seed, const Method& method) : seed_(seed), method_(method) {}

    Workload& of(const Case& spec);

private:
    Word seed_;
    Method method_;
    std::string name_;
    std::unique_ptr<Workload> workload_;
};

class Rounds {
public:
    /// How long a case runs on other inputs before each of its turns.
    static constexpr double kWarmUpNs = 2e6;

    Rounds(Word seed, const Method& method) : seed_(seed), method_(method), workloads_(seed, method) {}

    /// The cases share a workload, and none is skipped. `progress` gets the fraction done.
    std::vector<Outcome> run(std::span<const Case> cases, const std::function<void(double)>& progress);

private:
    struct Entrant;

    void take_turn(Entrant& entrant);

    Word seed_;
    Method method_;
    WorkloadCache workloads_;
    CycleMeter meter_;
    std::optional<CoreSharing> sharing_;
};

}  // namespace ecbench
