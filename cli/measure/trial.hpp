// A prepared case with its inputs: what the rounds time, whatever the operation.
#pragma once

#include "cli/experiment/case.hpp"

namespace ecbench {

/// An output that differs from the reference's.
class WrongResult : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Trial {
public:
    Trial() = default;
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    virtual ~Trial() = default;

    /// Readies the inputs of a call, and spoils the outputs of the last. Negative calls are for warming up:
    /// their inputs are never timed, so the branch predictor learns nothing of use.
    virtual void load(int call) = 0;
    /// The timed region.
    virtual void run() = 0;
    /// Compares the outputs of run() with the reference. Returns how many, or throws WrongResult.
    virtual std::size_t check() = 0;

    virtual int operations_per_call() const = 0;
    /// Other cases are about to run.
    virtual void rest() {}
    /// Adds to the record whatever else the operation can show, in calls that are not timed. Its
    /// `warnings` join the others.
    virtual void describe(Json& record) = 0;
};

/// Makes the trials of one operation on one curve or size. They share its inputs and the reference's answers.
class Workload {
public:
    Workload() = default;
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;
    virtual ~Workload() = default;

    static std::unique_ptr<Workload> of(const Case& example, Word seed, const Method& method);

    /// Fills in the options of `spec` that are chosen by measuring. The trial must not outlive the workload.
    virtual std::unique_ptr<Trial> prepare(Case& spec) = 0;
    /// How many inputs the calls of a case cycle through.
    static std::size_t pool_size(const Method& method, std::size_t batch);

protected:
    static constexpr std::size_t kWarmUpInputs = 61;
};

}  // namespace ecbench
