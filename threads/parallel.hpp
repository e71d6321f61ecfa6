// A scalar multiplication that a team shares: fork, work, join, finish.
#pragma once

#include "algos/multiplier.hpp"
#include "threads/team.hpp"
#include "threads/trace.hpp"

namespace ecbench {

class ParallelMultiplier : public Multiplier {
public:
    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) final;
    void rest() final { team_.rest(); }

    /// One multiplication, recorded. With `in_turn`, the calling thread plays every member, so that each
    /// one's work is measured undisturbed however few the cores.
    Trace trace(const ScalarProblem& problem, AffinePoint& result, bool in_turn,
                Trace::Observer observer = {});

    bool spawns() const { return launch_ == Launch::kSpawn; }
    /// Whether a member that waits for another sleeps, and does not spin.
    virtual bool sleeps() const { return false; }

protected:
    /// There is one member for each role.
    ParallelMultiplier(std::vector<std::string_view> roles, Launch launch, Placement placement);

    /// In the caller, before the others start.
    virtual void open() {}
    virtual void work(int member, const ScalarProblem& problem, Probe& probe) = 0;
    /// In the caller, after the others are done.
    virtual void finish(AffinePoint& result, Probe& probe) = 0;

private:
    void multiply_one(const ScalarProblem& problem, AffinePoint& result, bool in_turn);

    const std::vector<std::string_view> roles_;
    const Launch launch_;
    Trace recording_;
    Trace* trace_ = nullptr;  ///< Null unless a multiplication is being recorded.
    Team team_;
};

}  // namespace ecbench
