#include "threads/team.hpp"

#include <gtest/gtest.h>

#include <set>

#include "threads/channel.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

TEST(Team, EveryMemberDoesEveryRun) {
    for (const Launch launch : {Launch::kPool, Launch::kSpawn}) {
        std::array<int, 5> sums{};
        Team team(5, launch, {.threads = 5},
                  [&](int member, const void* n) { sums.at(member) += *static_cast<const int*>(n); });
        for (int n = 1; n <= 200; ++n) {
            n % 10 == 0 ? team.run_in_turn(&n) : team.run(&n);
            for (const int sum : sums) ASSERT_EQ(sum, n * (n + 1) / 2);
            if (n % 3 == 0) team.rest();
        }
    }
}

TEST(Team, APoolKeepsItsThreadsAndSpawningDoesNot) {
    for (const Launch launch : {Launch::kPool, Launch::kSpawn}) {
        std::set<pid_t> threads;
        Team team(2, launch, {.threads = 2}, [&](int member, const void*) {
            if (member == 1) threads.insert(gettid());
        });
        for (int i = 0; i < 5; ++i) team.run(nullptr);
        EXPECT_EQ(threads.size(), launch == Launch::kPool ? 1U : 5U);
    }
}

TEST(Team, MembersRunOnTheirOwnProcessors) {
    if (cores().processors.size() < 2) GTEST_SKIP() << "needs two processors";
    const ScopedPin pin;
    std::array<int, 2> where{};
    Team team(2, Launch::kPool, {.threads = 2},
              [&](int member, const void*) { where.at(member) = sched_getcpu(); });
    team.run(nullptr);
    EXPECT_EQ(where[0], cores().processors[0]);
    EXPECT_EQ(where[1], cores().processors[1]);
}

TEST(Channel, BatchesCoverEveryPointAndEndSmall) {
    for (int total = 1; total < 600; ++total) {
        int last = 0;
        for (int begin = 0; begin < total; begin += last) {
            last = batch_end(begin, total) - begin;
            ASSERT_GE(last, 1);
            ASSERT_LE(begin + last, total);
        }
        EXPECT_EQ(last, 1);
    }
}

}  // namespace
}  // namespace ecbench
