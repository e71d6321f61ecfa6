// What a record shows beyond times, from calls that are not timed.
#pragma once

#include <cmath>

#include "algos/base/counts.hpp"
#include "cli/statistics/statistics.hpp"
#include "cli/text/archive.hpp"

namespace ecbench {

struct DeviceFacts {
    std::string id{};
    std::string name{};
    std::string api{};
    std::string type{};
    std::string version{};
    int units = 0;
    std::uint64_t memory_bytes = 0;
    std::uint64_t shared_bytes = 0;
    int max_block_size = 0;
    std::string driver{};
    std::string compiler{};

    void members(Archive& a) {
        ECBENCH_MEMBERS(id, name, api, type, version, units, memory_bytes, shared_bytes, max_block_size);
        ECBENCH_OPTIONAL(driver, compiler);
    }
    bool is_gpu() const { return type == "gpu"; }
};

/// Medians over the calls.
struct DeviceUse : DeviceFacts {
    double kernel_ns = 0;
    double transfer_ns = 0;
    double conversion_ns = 0;
    int host_threads = 0;

    void members(Archive& a) {
        DeviceFacts::members(a);
        ECBENCH_MEMBERS(kernel_ns, transfer_ns, conversion_ns, host_threads);
    }
};

struct RnsFacts {
    int channels = 0;
    int threads = 0;
    std::vector<std::uint64_t> first_base{};
    std::vector<std::uint64_t> second_base{};
    std::uint64_t largest_c = 0;
    int product_folds = 0;
    int sum_folds = 0;
    int multiple = 0;
    int capacity_bits = 0;
    std::optional<int> q{};
    std::optional<int> g{};
    std::optional<std::uint64_t> offset{};
    std::optional<double> conversion_share{};
    std::optional<Interval> conversion_share_ci95{};
    std::optional<double> recovery_share{};
    std::optional<Interval> recovery_share_ci95{};

    void members(Archive& a) {
        ECBENCH_MEMBERS(channels, threads, first_base, second_base, largest_c, product_folds, sum_folds,
                        multiple, capacity_bits);
        ECBENCH_OPTIONAL(q, g, offset, conversion_share);
        if (conversion_share) ECBENCH_MEMBERS(conversion_share_ci95);
        ECBENCH_OPTIONAL(recovery_share);
        if (recovery_share) ECBENCH_MEMBERS(recovery_share_ci95);
    }
};

/// The least time that the multiply instructions alone would take.
struct Floor {
    std::string instruction{};
    double instructions = 0;
    double cycles = 0;

    void members(Archive& a) {
        ECBENCH_MEMBERS(instruction);
        a.whole("instructions", instructions);
        ECBENCH_MEMBERS(cycles);
    }
};

/// By the names of kCountNames.
struct MeanCounts {
    std::string name{};  ///< Of a part.
    Pairs<double> field{};
    Pairs<double> point{};
    std::vector<MeanCounts> parts{};

    /// 0 if it is not there.
    double operator[](Count count) const {
        const double* mean =
            find_member(count < Count::kDouble ? field : point, kCountNames.at(static_cast<int>(count)));
        return mean != nullptr ? *mean : 0;
    }

    void members(Archive& a) {
        ECBENCH_OPTIONAL(name);
        ECBENCH_MEMBERS(field);
        ECBENCH_OPTIONAL(point, parts);
    }
};

struct ThreadTimes {
    std::string role{};
    double busy_ns = 0;
    double waiting_ns = 0;

    void members(Archive& a) { ECBENCH_MEMBERS(role, busy_ns, waiting_ns); }
};

struct TracedEvent {
    int thread = 0;
    std::string activity{};
    std::int64_t start_ns = 0;
    std::int64_t end_ns = 0;

    void members(Archive& a) { ECBENCH_MEMBERS(thread, activity, start_ns, end_ns); }
};

struct Prediction {
    std::string note{};
    double critical_path_ns = 0;
    std::vector<double> work_ns{};
    std::optional<double> hand_off_ns{};
    double wake_up_ns = 0;
    double launch_ns = 0;

    void members(Archive& a) {
        ECBENCH_MEMBERS(note, critical_path_ns, work_ns, hand_off_ns, wake_up_ns, launch_ns);
    }
};

/// For each operation, in all its threads.
struct Events {
    std::optional<double> instructions{};
    std::optional<double> branch_misses{};
    std::optional<double> cache_misses{};

    void members(Archive& a) { ECBENCH_MEMBERS(instructions, branch_misses, cache_misses); }
};

struct Details {
    std::optional<DeviceUse> device{};
    std::optional<RnsFacts> rns{};
    std::optional<Floor> floor{};
    std::optional<Events> events{};
    std::optional<MeanCounts> operations{};
    std::optional<double> rescue_rate{};
    std::optional<double> rescue_trials{};  ///< As in Rate.
    std::optional<std::uint64_t> table_bytes{};
    std::vector<ThreadTimes> threads{};
    std::vector<TracedEvent> trace{};
    std::optional<Prediction> prediction{};

    void members(Archive& a) {
        ECBENCH_OPTIONAL(device, rns, floor, events, operations, rescue_rate, rescue_trials, table_bytes,
                         threads, trace, prediction);
    }

    /// `calls` stand for the trials where a release stored none.
    std::optional<Rate> rescues(double calls = 0) const {
        return rescue_rate ? std::optional(Rate{*rescue_rate, rescue_trials.value_or(calls)}) : std::nullopt;
    }
    void set_rescues(const Rate& rate) {
        rescue_rate = rate.value;
        rescue_trials = std::round(rate.trials);
    }
};

}  // namespace ecbench
