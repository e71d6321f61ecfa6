#include "gpu/ladder_schedule.hpp"

#include <algorithm>
#include <array>

namespace ecbench {
namespace {

// clang-format off
/// The values up to kEightB are their own slots. The others get one for as long as they are needed.
enum LadderValue {
    kPx, kPz, kQx, kQz, kNewPx, kNewPz, kNewQx, kNewQz,
    kGx, kMinusA, kTwoB, kTwo, kFour, kFourB, kEightB,
    kPxQz, kQxPz, kPxQx, kPzQz, kQxx, kQzz, kQxz,
    kScaledPzQz, kScaledQzz, kCrossSum, kQxxPlus, kPxQxLess, kCrossDifference, kQxxLess,
    kMain, kPzQzSquared, kQxxPlusSquared, kQxzzz, kQxzLess, kQzzzz,
    kTwiceMain, kBPzQz, kGxPz, kBQxzzz, kBQzzzz, kFourQxzLess, kNumerator,
    kLadderValues
};
// clang-format on

struct Formula {
    LadderSchedule::Kind kind;
    int result;
    int first;
    int second;
};

/// Row by row.
std::vector<Formula> table_2(A a) {
    constexpr auto kTimes = LadderSchedule::kProduct;
    constexpr auto kPlus = LadderSchedule::kSum;
    constexpr auto kMinus = LadderSchedule::kDifference;
    const auto scale = a == A::kMinus3 ? LadderSchedule::kTriple : kTimes;
    // clang-format off
    return {{kTimes, kPxQz, kPx, kQz}, {kTimes, kQxPz, kQx, kPz}, {kTimes, kPxQx, kPx, kQx}, {kTimes, kPzQz, kPz, kQz},
                {kTimes, kQxx, kQx, kQx}, {kTimes, kQzz, kQz, kQz}, {kTimes, kQxz, kQx, kQz},
            {scale, kScaledPzQz, kPzQz, kMinusA}, {scale, kScaledQzz, kQzz, kMinusA},
            {kPlus, kCrossSum, kPxQz, kQxPz}, {kPlus, kQxxPlus, kQxx, kScaledQzz},
            {kMinus, kPxQxLess, kPxQx, kScaledPzQz}, {kMinus, kCrossDifference, kPxQz, kQxPz},
                {kMinus, kQxxLess, kQxx, kScaledQzz},
            {kTimes, kMain, kCrossSum, kPxQxLess}, {kTimes, kPzQzSquared, kPzQz, kPzQz},
                {kTimes, kNewPz, kCrossDifference, kCrossDifference}, {kTimes, kQxxPlusSquared, kQxxPlus, kQxxPlus},
                {kTimes, kQxzzz, kQxz, kQzz}, {kTimes, kQxzLess, kQxz, kQxxLess}, {kTimes, kQzzzz, kQzz, kQzz},
            {kTimes, kTwiceMain, kTwo, kMain}, {kTimes, kBPzQz, kFourB, kPzQzSquared}, {kTimes, kGxPz, kGx, kNewPz},
                {kTimes, kBQxzzz, kEightB, kQxzzz}, {kTimes, kBQzzzz, kFourB, kQzzzz}, {kTimes, kFourQxzLess, kFour, kQxzLess},
            {kPlus, kNumerator, kTwiceMain, kBPzQz}, {kPlus, kNewQz, kBQzzzz, kFourQxzLess},
            {kMinus, kNewPx, kNumerator, kGxPz}, {kMinus, kNewQx, kQxxPlusSquared, kBQxzzz}};
    // clang-format on
}

/// A sum with a term of 0 is its other term.
std::vector<Formula> without_a(std::vector<Formula> table) {
    const auto vanishes = [](int value) { return value == kScaledPzQz || value == kScaledQzz; };
    for (const Formula& sum : table) {
        if (!vanishes(sum.second)) continue;
        for (Formula& f : table) {
            if (f.first == sum.result) f.first = sum.first;
            if (f.second == sum.result) f.second = sum.first;
        }
    }
    std::erase_if(table, [&](const Formula& f) { return vanishes(f.result) || vanishes(f.second); });
    return table;
}

class Scheduler {
public:
    Scheduler(int lanes, A a) : lanes_(lanes), waiting_(a == A::kZero ? without_a(table_2(a)) : table_2(a)) {
        for (int value = 0; value <= kEightB; ++value) slot_.at(value) = value;
        for (int value = 0; value <= kEightB; ++value) known_.at(value) = value < kNewPx || value > kNewQz;
    }

    bool done() const { return waiting_.empty(); }
    int slots() const { return kEightB + 1 + static_cast<int>(holders_.size()); }

    LadderSchedule::Step next() {
        const LadderSchedule::Kind kind = next_kind();
        const std::vector<Formula> chosen = ready(kind);
        // Slots are taken before any is given back, so that no thread writes what another still reads.
        LadderSchedule::Step step{kind};
        for (const Formula& f : chosen)
            step.tasks.push_back({take_slot(f.result), slot_.at(f.first), slot_.at(f.second)});
        for (const Formula& f : chosen) known_.at(f.result) = true;
        std::erase_if(waiting_, [&](const Formula& f) { return known_.at(f.result); });
        for (int& value : holders_) {
            const auto reads = [&](const Formula& f) { return f.first == value || f.second == value; };
            if (std::ranges::none_of(waiting_, reads)) value = kFree;
        }
        return step;
    }

private:
    static constexpr int kFree = -1;

    bool is_ready(const Formula& f) const { return known_.at(f.first) && known_.at(f.second); }

    std::vector<Formula> ready(LadderSchedule::Kind kind) const {
        std::vector<Formula> found;
        for (const Formula& f : waiting_) {
            if (f.kind == kind && is_ready(f) && std::ssize(found) < lanes_) found.push_back(f);
        }
        return found;
    }

    /// Products go in the table's order. The cheap steps wait until a round needs them, so they are few.
    LadderSchedule::Kind next_kind() const {
        int round = 0;
        bool blocked = false;
        for (const Formula& f : waiting_) {
            if (f.kind == LadderSchedule::kProduct && round++ < lanes_) blocked = blocked || !is_ready(f);
        }
        if (round > 0 && !blocked) return LadderSchedule::kProduct;
        for (const auto kind : {LadderSchedule::kTriple, LadderSchedule::kSum, LadderSchedule::kDifference}) {
            if (!ready(kind).empty()) return kind;
        }
        return LadderSchedule::kProduct;
    }

    int take_slot(int value) {
        if (value <= kEightB) return value;
        auto place = std::find(holders_.begin(), holders_.end(), kFree);
        if (place == holders_.end()) place = holders_.insert(place, kFree);
        *place = value;
        return slot_.at(value) = kEightB + 1 + static_cast<int>(place - holders_.begin());
    }

    int lanes_;
    std::vector<Formula> waiting_;
    std::array<bool, kLadderValues> known_{};
    std::array<int, kLadderValues> slot_{};
    std::vector<int> holders_;  ///< The value in each slot after the fixed ones.
};

}  // namespace

LadderSchedule::LadderSchedule(int lanes, A a) {
    static_assert(kGx == kXSlot);
    Scheduler scheduler(lanes, a);
    while (!scheduler.done()) steps.push_back(scheduler.next());
    slots = scheduler.slots();
}

}  // namespace ecbench
