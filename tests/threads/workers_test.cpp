#include "threads/workers.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "algos/modular/algorithms.hpp"

namespace ecbench {
namespace {

/// Notes who gets which problems. The first copy may be held up until the others have taken all that they
/// can.
class NotedCall final : public Call {
public:
    NotedCall(const Workers& workers, std::size_t size, std::size_t left_to_others)
        : times_done(size), first_(workers.first()), left_to_others_(left_to_others) {}

    std::size_t size() const override { return times_done.size(); }
    void set_up(Engine& /*engine*/, Share /*share*/) override {}
    bool complete(Engine& /*engine*/, Share /*share*/) override { return false; }
    void compute(Engine& engine, Share share) override {
        while (&engine == &first_ && by_others < left_to_others_) std::this_thread::yield();
        for (std::size_t i = share.first; i < share.first + share.count; ++i) ++times_done[i];
        if (share.first % engine.grain() != 0) ++misaligned;
        if (&engine != &first_) by_others += share.count;
    }

    std::vector<int> times_done;
    std::atomic<std::size_t> by_others{0};
    std::atomic<int> misaligned{0};

private:
    const Engine& first_;
    std::size_t left_to_others_;
};

Workers workers_of(const Algorithm& algorithm, int count) {
    const Task task{Operation::kModExp, nullptr, 256};
    Settings settings(algorithm.options);
    algorithm.resolve(task, settings);
    return {algorithm, task, settings, count};
}

TEST(Workers, EveryProblemIsComputedOnceAndPiecesKeepLanesFull) {
    for (const int count : {2, 3, 5}) {
        Workers workers = workers_of(batch_montgomery(), count);
        for (std::size_t size = count; size < 300; size += 7) {
            NotedCall call(workers, size, 0);
            workers.set_up(call);
            workers.compute(call);
            ASSERT_EQ(call.times_done, std::vector<int>(size, 1));
            if (size >= 2 * workers.first().grain() * count) {
                ASSERT_EQ(call.misaligned, 0);
            }
        }
    }
}

TEST(Workers, OneThatIsHeldUpKeepsOnlyItsFirstPiece) {
    Workers workers = workers_of(montgomery(), 2);
    NotedCall call(workers, 100, 75);
    workers.set_up(call);
    workers.compute(call);
    EXPECT_EQ(call.by_others, 75U);
    EXPECT_EQ(call.times_done, std::vector<int>(100, 1));
}

}  // namespace
}  // namespace ecbench
