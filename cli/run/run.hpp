// Times the cases of a plan that a folder does not hold yet, and stores their records as it goes.
#pragma once

#include "cli/measure/runner.hpp"
#include "cli/run/recorder.hpp"
#include "cli/store/store.hpp"

namespace ecbench {

class Run {
public:
    /// With an empty `folder` nothing is stored. The experiment and the plan must outlive the run.
    Run(const Experiment& experiment, const Plan& plan, const std::filesystem::path& folder, bool fresh);

    const std::vector<CaseGroup>& pending() const { return pending_; }
    /// Of a pending group: the calm stretches that the folder holds of each case. As many again are added, so
    /// that the looks at a claim are few.
    int earlier_calm(const CaseGroup& group) const;
    /// If `progress` throws, the group under way is lost, and the run is of no further use.
    void measure(Runner& runner,
                 const std::function<void(double fraction, const std::string& workload)>& progress,
                 const std::function<void()>& after_group = {});

    /// Those that were resumed, and then those measured.
    const std::vector<Record>& records() const { return records_; }
    const std::filesystem::path& file() const { return store_.value().file(); }
    /// Whether a case was wrong or failed.
    bool any_bad() const { return any_bad_; }
    /// Whether every case was skipped.
    bool measured_nothing() const;
    /// What this machine lacked for a case, if anything.
    const std::string& unavailable() const { return unavailable_; }

private:
    void require_same_origin(const Plan& plan, std::span<const Record> stored) const;
    void resume(const Plan& plan, const std::vector<Record>& stored);
    /// Has a group that lacked calm, or left a claim unclear, go on from its earlier samples.
    void add_earlier_samples(TimedGroup& group) const;
    /// Stores the records from `first` on, in place of those that they supersede.
    void store_from(std::size_t first);
    void measure_group(Runner& runner, const CaseGroup& group, const std::function<void(double)>& progress);

    const Experiment& experiment_;
    Recorder recorder_;
    std::optional<ResultStore> store_;
    std::vector<CaseGroup> pending_;
    std::vector<Record> records_;
    /// By the id of a pending case: its record, which stays in the folder until there is a new one.
    std::map<std::string, Record> stored_records_;
    bool any_bad_ = false;
    std::string unavailable_;
};

}  // namespace ecbench
