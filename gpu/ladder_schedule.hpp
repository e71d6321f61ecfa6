// Bos's Table 2, laid out for 2 to 7 threads. With 7 it is the table as printed; with i it has ⌈20/i⌉ rounds
// of products.
#pragma once

#include <vector>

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

    /// Unless a = -3, the two triplings become products by -a.
    LadderSchedule(int lanes, bool a_is_minus_3);

    std::vector<Step> steps;
    int slots = 0;
};

}  // namespace ecbench
