// One pipeline on two threads. The caller is the producer, as in Robert's Figure 1.
#pragma once

#include "threads/parallel.hpp"
#include "threads/pipeline.hpp"

namespace ecbench {

class Pipelined final : public ParallelMultiplier {
public:
    struct Plan {
        int width = 2;
        Sync sync = Sync::kSpin;
        Launch launch = Launch::kPool;
        InitialBatch initial_batch{};
        Placement placement{.threads = 2};
    };

    Pipelined(const Chain& chain, const Natural& order, const Plan& plan);

    /// Behind a mutex or a signal, a short wait may end before the thread sleeps, and no replay knows when.
    /// Nor does it know whether a new thread finds the gate open.
    bool is_predictable() const override {
        return plan_.sync == Sync::kSpin || (plan_.sync == Sync::kGate && plan_.launch == Launch::kPool);
    }
    bool sleeps() const override { return plan_.sync != Sync::kSpin; }
    std::optional<double> rescue_rate() const override;

private:
    void open() override { pipeline_.open(); }
    void play(int member, const ScalarProblem& problem, EventRecorder& events) override;
    void finish(AffinePoint& result, EventRecorder& events) override;

    const Plan plan_;
    const Recoder recoder_;
    Pipeline pipeline_;
    alignas(kApart) Point product_{};
};

}  // namespace ecbench
