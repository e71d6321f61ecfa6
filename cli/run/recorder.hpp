// Outcomes as records.
#pragma once

#include <map>

#include "cli/experiment/plan.hpp"
#include "cli/measure/rounds.hpp"

namespace ecbench {

/// The warnings that any time of this case gets on this machine.
std::vector<std::string> standing_warnings(const Case& spec, const MachineFacts& machine);

/// Writes the records of one run.
class Recorder {
public:
    explicit Recorder(const Experiment& experiment);

    /// If the case runs on a device, every record names that.
    void add_device_of(const Case& spec);
    const Provenance& here() const { return here_; }
    /// Where and with what code the case would be timed.
    Provenance provenance(const Case& spec) const;

    /// The records that follow were timed in the same rounds.
    void start_group();
    /// `baseline`, if there is one, is the outcome in those rounds of the case with that id.
    Record record(const PlannedCase& planned, const Outcome& outcome, const Outcome* baseline,
                  const std::string& baseline_id) const;
    std::vector<std::string> warnings(const Outcome& outcome) const;

private:
    const Experiment& experiment_;
    std::string_view cycle_source_;
    Provenance here_;
    mutable std::map<const Algorithm*, LibraryFacts> libraries_;
    mutable std::map<std::pair<std::string, const InstructionSet*>, std::string> compilers_;
    std::string group_;
    std::string started_;
};

}  // namespace ecbench
