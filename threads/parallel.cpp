#include "threads/parallel.hpp"

#include "algos/curve/group.hpp"

namespace ecbench {

ParallelMultiplier::ParallelMultiplier(std::vector<std::string_view> roles, Launch launch,
                                       Placement placement)
    : roles_(std::move(roles)),
      team_(static_cast<int>(roles_.size()), launch, placement, [this](int member, const void* argument) {
          // The problem comes from another core: ask for all of its lines at once.
          for (std::size_t offset = 0; offset < sizeof(ScalarProblem); offset += kCacheLine) {
              __builtin_prefetch(static_cast<const char*>(argument) + offset);
          }
          Probe probe(trace_, member);
          work(member, *static_cast<const ScalarProblem*>(argument), probe);
      }) {}

void ParallelMultiplier::multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) {
    for (std::size_t i = 0; i < problems.size(); ++i) multiply_one(problems[i], results[i], false);
}

Trace ParallelMultiplier::trace(const ScalarProblem& problem, AffinePoint& result, bool in_turn,
                                Trace::Observer observer) {
    Trace trace;
    trace.observer = std::move(observer);
    for (const std::string_view role : roles_) {
        // Touch the memory now, so that no page fault falls inside an event.
        auto& events = trace.members.emplace_back(Trace::Member{role, {}}).events;
        events.resize(2 * Natural::kBits + 8);
        events.clear();
    }
    const auto stop = [this](Trace* /*unused*/) { trace_ = nullptr; };
    const std::unique_ptr<Trace, decltype(stop)> tracing(trace_ = &trace, stop);
    trace.origin_ns = now_ns();
    multiply_one(problem, result, in_turn);
    return trace;
}

void ParallelMultiplier::multiply_one(const ScalarProblem& problem, AffinePoint& result, bool in_turn) {
    open();
    in_turn ? team_.run_in_turn(&problem) : team_.run(&problem);
    Probe probe(trace_, 0);
    probe.mark(Activity::kJoin);
    finish(result, probe);
}

}  // namespace ecbench
