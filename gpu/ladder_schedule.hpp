// Bos's Table 2, laid out for 2 to 7 threads. With 7 it is the table as printed; with i it has ⌈20/i⌉ rounds
// of products.
#pragma once

#include <vector>

#include "algos/model/curve.hpp"

namespace ecbench {

/// The numbers are those of lane_ladder.cl.
struct LadderSchedule {
    enum Kind { kProduct, kSum, kDifference, kTriple };
    static constexpr int kXSlot = 8;
    static constexpr int kIdle = 255;

    struct Task {
        int result = kIdle;
        int first = kXSlot;
        int second = kXSlot;
    };

    struct Step {
        Kind kind;
        std::vector<Task> tasks{};
    };

    /// The two triplings are for a = -3. With a = 0 they and their sums drop out, and otherwise they are
    /// products by -a.
    LadderSchedule(int lanes, A a);

    std::vector<Step> steps;
    int slots = 0;
};

}  // namespace ecbench
