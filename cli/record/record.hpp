// One line of results.jsonl. docs/results.md explains the fields.
#pragma once

#include <numbers>
#include <span>

#include "cli/record/case_keys.hpp"
#include "cli/record/details.hpp"
#include "cli/record/provenance.hpp"
#include "cli/statistics/timings.hpp"

namespace ecbench {

inline constexpr int kRecordFormat = 1;

enum class Status { kOk, kSkipped, kWrong, kFailed };
constexpr std::array<std::string_view, 4> names_of(Status /*any*/) {
    return {"ok", "skipped", "wrong", "failed"};
}

/// With fewer timed calls than this, or fewer than kLeastRounds rounds, a case has `few-samples`.
inline constexpr int kEnoughSamples = 12;

/// By how much a ratio within one run differs from run to run, as a fraction at 95%. Code and data lie at
/// other addresses each time, and threads meet other caches. No number of rounds shows that.
constexpr double layout_error(bool threaded) {
    return threaded ? 0.03 : 0.015;
}

/// The same for a rescue rate, as the logarithm of a factor of two. Most rescues follow an interrupt of the
/// producer, and how long that takes changes with the host's load.
inline constexpr double kRescueError = std::numbers::ln2;

struct Sampling {
    static constexpr double kUsualBurst = 0.5;

    int inputs = 0;
    int repeats = 0;  ///< With `seconds`, the rounds that it came to.
    std::optional<double> precision{};
    std::optional<double> seconds{};
    std::optional<double> burst{};  ///< Unless it is the usual one.

    void members(Archive& a) {
        ECBENCH_MEMBERS(inputs, repeats);
        ECBENCH_OPTIONAL(precision, seconds, burst);
    }
    /// What was asked for, as it goes into an id.
    std::string key() const;
};

struct CalmFacts {
    int stretches = 0;                      ///< That the samples come from.
    int set_aside = 0;                      ///< Beside those.
    int disturbed = 0;                      ///< Among those, for this case. The estimates leave them out.
    std::optional<double> round_trip_ns{};  ///< Between a threaded case's cores: the median of the probe's.
    bool clocks_differ =
        false;  ///< Whether the warm-ups were lengthened, because the cases' clock rates differ.

    void members(Archive& a) {
        ECBENCH_MEMBERS(stretches, set_aside, disturbed);
        ECBENCH_OPTIONAL(round_trip_ns, clocks_differ);
    }
};

struct Times {
    double median = 0;
    std::optional<double> min{};
    std::optional<double> mean_of_minima{};
    std::optional<double> p99{};
    std::optional<Interval> ci95{};

    void members(Archive& a) {
        a.required("median", median);
        ECBENCH_MEMBERS(min, mean_of_minima, p99, ci95);
    }
};

struct Cycles {
    std::optional<double> median{};
    std::optional<Interval> ci95{};
    std::string source{};
    std::optional<double> gigahertz{};

    void members(Archive& a) { ECBENCH_MEMBERS(median, ci95, source, gigahertz); }
};

/// Against another case, whose id, name and time these are.
struct Speedup {
    std::string id{};
    std::string name{};
    double ns_per_op = 0;
    std::optional<double> speedup{};  ///< None if too few stretches were calm for both.
    std::optional<Interval> ci95{};
    std::vector<std::string> handicaps{};  ///< The other case's.
    /// If the other case is a peer: those that are known to be stronger, and were not timed beside it.
    std::vector<std::string> absent_peers{};

    void members(Archive& a) {
        ECBENCH_MEMBERS(id, name, ns_per_op, speedup, ci95);
        bool no_calm = !speedup;
        ECBENCH_OPTIONAL(no_calm, handicaps, absent_peers);
        if (!no_calm) return;
        speedup.reset();
        ci95.reset();
    }

    /// Why the ratio flatters, each in a few words.
    std::vector<std::string> reservations() const;
};

/// Those of the warnings that make a case a weak baseline.
std::vector<std::string> handicaps_among(std::vector<std::string> warnings);

// NOLINTNEXTLINE(bugprone-exception-escape): moving a Json throws nothing.
struct Record : Details, Provenance {
    std::string id{};
    std::string experiment{};
    std::string name{};
    std::vector<std::string> shown{};
    CaseKeys keys{};
    std::uint64_t seed = 0;
    Sampling method{};
    Status status = Status::kOk;
    std::optional<std::string> reason{};
    bool unavailable = false;  ///< Whether it was skipped for something that this machine lacked.
    std::uint64_t checked = 0;
    bool peer = false;
    std::optional<bool> constant_time{};  ///< Earlier releases did not say.
    std::vector<std::string> warnings{};
    std::optional<Times> ns_per_op{};  ///< If it was timed.
    std::optional<double> latency_ns{};
    std::optional<double> ops_per_second{};
    std::optional<Cycles> cycles_per_op{};
    std::optional<CalmFacts> calm{};
    std::optional<int> shared_core_rounds{};
    std::vector<int> processors{};  ///< That its threads ran on.
    std::optional<Speedup> baseline{};
    std::string started{};
    std::string group{};  ///< The same for records that were timed in the same rounds.
    std::string planned_baseline{};
    std::string request{};  ///< What its id would be without any option resolved, if that is another.
    std::vector<std::string>
        rivals{};  ///< The ids, without their labels, of the candidates for its baseline.
    std::vector<double> pace_ns{};
    Samples samples_ns{};
    CalmMask calm_mask{};
    /// The line as it is stored, with any fields of later versions. It is what gets copied and exported.
    Json stored{};

    /// Throws Misshapen, with a message that stands alone.
    static Record read(Json json);
    void members(Archive& a);

    bool is_bad() const { return status == Status::kWrong || status == Status::kFailed; }
    bool warns(std::string_view warning) const { return contains(warnings, warning); }
    /// Whether their samples pair up, round by round.
    bool ran_beside(const Record& other) const;
    /// Its time for each operation over the other's. Both were timed. There is an interval if they
    /// ran_beside(). None without calm.
    std::optional<Estimate> time_over(const Record& other) const;
    /// Whether its samples are too few, or too disturbed, to decide anything.
    bool is_indecisive() const { return warns("few-samples") || lacks_calm(); }
    bool lacks_calm() const { return warns("no-calm") || warns("shared-core"); }
    /// The warnings that make its time unfit to quote.
    std::vector<std::string> doubts() const;
    /// Status, reason and warnings.
    std::string remarks() const;
    /// For a message: such as "ladder on B-233".
    std::string title() const;
    /// For one of kOriginKeys: the user's name, or else the processor, the commit or the device's model.
    std::string origin_name(std::string_view key) const;
    /// Those of the user, with commas.
    std::string given_names() const;
    /// What two records must share to be compared: operation, curve or size, seed and method.
    std::string workload() const;

    struct Number {
        Estimate estimate;
        bool is_integer;
    };
    /// At a user's path, such as "/rns/channels". In a list, a step is an item's `name` or
    /// `role`.
    std::optional<Number> number_at(const std::string& path) const;
};

using Records = std::vector<const Record*>;

template <class Predicate>
Records keep(Records records, Predicate wanted) {
    std::erase_if(records, [&](const Record* record) { return !std::invoke(wanted, *record); });
    return records;
}

Records matching(const Records& records, const Selector& selector);
/// Says so, if the selector names a machine, a build or a device that no record has. Otherwise empty.
std::string unknown_origin(const Records& records, const Selector& selector);
/// Those with one key, in order of first appearance.
std::vector<Records> grouped(const Records& records, const std::function<std::string(const Record&)>& key);
Records pointers_to(std::span<const Record> records);
/// Rows of one workload stay together, however many runs added them.
Records in_order(std::span<const Record> records);

}  // namespace ecbench
