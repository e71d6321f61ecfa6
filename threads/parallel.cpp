#include "threads/parallel.hpp"

#include <memory>

#include "algos/base/inline.hpp"
#include "threads/clock.hpp"

namespace ecbench {

template <class Problem>
ParallelEngine<Problem>::ParallelEngine(std::vector<std::string_view> roles, Launch launch,
                                        Placement placement)
    : roles_(std::move(roles)),
      launch_(launch),
      team_(static_cast<int>(roles_.size()), launch, placement, [this](int member, const void* argument) {
          // The problem comes from another core: ask for all of its lines at once.
          for (std::size_t offset = 0; offset < sizeof(Problem); offset += kCacheLine) {
              __builtin_prefetch(static_cast<const char*>(argument) + offset);
          }
          Probe probe(trace_, member);
          play(member, *static_cast<const Problem*>(argument), probe);
      }) {}

template <class Problem>
void ParallelEngine<Problem>::compute(PointBatch<Problem> batch) {
    const auto& [problems, results] = batch;
    for (std::size_t i = 0; i < problems.size(); ++i) {
        open();
        trace_ != nullptr&& in_turn_ ? team_.run_in_turn(&problems[i]) : team_.run(&problems[i]);
        Probe probe(trace_, 0);
        probe.mark(Activity::kJoin);
        finish(results[i], probe);
    }
}

template <class Problem>
Trace ParallelEngine<Problem>::trace(const std::function<void()>& compute_one, bool in_turn,
                                     Trace::Observer observer) {
    // One buffer serves every trace: no page fault falls inside an event, and the tables stay in the cache.
    recording_.members.resize(roles_.size());
    for (std::size_t i = 0; i < roles_.size(); ++i) {
        recording_.members[i].role = roles_[i];
        recording_.members[i].events.clear();
        recording_.members[i].events.reserve(2 * Natural::kBits + 8);
    }
    recording_.observer = std::move(observer);
    const auto stop = [this](Trace* /*unused*/) { trace_ = nullptr; };
    const std::unique_ptr<Trace, decltype(stop)> tracing(trace_ = &recording_, stop);
    in_turn_ = in_turn;
    recording_.origin_ns = now_ns();
    compute_one();
    return recording_;
}

template class ParallelEngine<ScalarProblem>;
template class ParallelEngine<SumProblem>;

}  // namespace ecbench
