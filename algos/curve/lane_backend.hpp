// What each build of a lane_backend.cpp or an any_lane_backend.cpp exports.
#pragma once

#include "algos/multiplier.hpp"
#include "algos/scalar/odd_windows.hpp"

namespace ecbench {

/// A ladder up to the recovery of y.
class LadderSteps {
public:
    LadderSteps();
    LadderSteps(const LadderSteps&) = delete;
    LadderSteps& operator=(const LadderSteps&) = delete;
    virtual ~LadderSteps();

    /// Takes the scalar's lowest `bits` bits.
    virtual void run(LadderPoints& ends, const ScalarProblem& problem, int bits) const = 0;
    virtual LaneWork work_of_step() const = 0;
};

/// How batch-window doubles and adds.
enum class Steps { kProjective, kAffine };

/// The caller owns the results, which are null for a field that has no code.
struct CurveLanes {
    LadderSteps* (*new_ladder)(const Curve& curve, int lanes);
    Multiplier* (*new_batch)(const Curve& curve, const OddWindows& windows, Steps steps);
};

// clang-format off
namespace portable { extern const CurveLanes kPrimeLanes, kAnyPrimeLanes; }
namespace avx2 { extern const CurveLanes kPrimeLanes, kAnyPrimeLanes; }
namespace ifma { extern const CurveLanes kPrimeLanes, kAnyPrimeLanes; }
namespace neon { extern const CurveLanes kPrimeLanes, kAnyPrimeLanes; }
namespace portable { extern const CurveLanes kBinaryLanes, kAnyBinaryLanes; }
namespace pclmul_sse { extern const CurveLanes kBinaryLanes, kAnyBinaryLanes; }
namespace vpclmul_avx512 { extern const CurveLanes kBinaryLanes, kAnyBinaryLanes; }
namespace pmull { extern const CurveLanes kBinaryLanes, kAnyBinaryLanes; }
// clang-format on

}  // namespace ecbench
