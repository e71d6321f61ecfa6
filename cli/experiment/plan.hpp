// Which cases a run times, and which of them run side by side.
#pragma once

#include "cli/experiment/experiment.hpp"
#include "cli/experiment/shard.hpp"

namespace ecbench {

struct PlannedCase {
    Case spec;
    std::string id;
    const PlannedCase* baseline = nullptr;
    /// Its id before any option is resolved, which stays its id if this machine lacks its device or library.
    std::string request{};
    std::string unlabelled{};  ///< Of a rival: its id without a label.
    bool repeated = false;     ///< Whether an earlier case came out the same.
    /// The baseline, and any others of which the fastest is to take its place.
    std::vector<const PlannedCase*> rivals{};
};

/// Cases of one workload whose rounds are interleaved. Their baselines are timed with them, in every group.
using CaseGroup = std::vector<const PlannedCase*>;

class Plan : Uncopyable {
public:
    /// Bounds the threads and tables alive at once, and what an interrupt can cost.
    static constexpr std::size_t kMaxGroup = 48;

    /// `filters` are KEY=VALUE, and `shard` is I/N or empty. Cases that come out the same are kept once.
    Plan(const Experiment& experiment, std::span<const std::string> filters, std::string_view shard);

    const std::vector<CaseGroup>& groups() const { return groups_; }
    /// Of all groups.
    CaseGroup cases() const;
    /// Also those that the filters or the shard leave out.
    const std::vector<PlannedCase>& all_cases() const { return cases_; }
    std::vector<std::string> ids() const { return mapped(cases(), &PlannedCase::id); }
    std::size_t size() const { return cases().size(); }
    /// Whether a case with that id would be a baseline, but that this machine lacks its device or library.
    bool lacks_baseline(const std::string& id) const { return contains(absent_baselines_, id); }
    const std::optional<Shard>& shard() const { return shard_; }
    /// With a shard: a hash of all the cases as they were written, which the other shards have too.
    const std::string& fingerprint() const { return fingerprint_; }

private:
    void resolve(const Experiment& experiment);
    void find_baselines(const Experiment& experiment);
    void keep_shard(CaseGroup& kept) const;
    void form_groups(const CaseGroup& kept);

    std::vector<PlannedCase> cases_;
    std::vector<CaseGroup> groups_;
    std::optional<Shard> shard_;
    std::string fingerprint_;
    std::vector<std::string> absent_baselines_;
};

}  // namespace ecbench
