// One line of results.jsonl. docs/results.md lists the fields.
#pragma once

#include "cli/experiment/plan.hpp"
#include "cli/measure/machine.hpp"
#include "cli/measure/rounds.hpp"

namespace ecbench {

inline constexpr int kRecordFormat = 1;

/// Writes the records of one run.
class Recorder {
public:
    explicit Recorder(const Experiment& experiment);

    /// The part of a record that says where and with what code the case would be timed.
    Json provenance(const Case& spec) const;

    /// The records that follow were timed in the same rounds.
    void start_group();
    /// `baseline` is the outcome of planned.baseline in those rounds, if there is one.
    Json record(const PlannedCase& planned, const Outcome& outcome, const Outcome* baseline) const;
    Json warnings(const Outcome& outcome) const;

private:
    const Experiment& experiment_;
    std::string_view cycle_source_;
    Machine machine_;
    Json machine_json_;
    Json build_;
    std::string host_;
    std::string group_;
    std::string started_;
};

/// Why this is not a record that can be shown. Empty if it is one.
std::string record_fault(const Json& record);

}  // namespace ecbench
