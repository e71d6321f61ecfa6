// A group that now and then holds up the producer, the consumer, or both.
#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "algos/base/random.hpp"
#include "algos/curve/group.hpp"
#include "threads/clock.hpp"

namespace ecbench {

class DelayedGroup final : public HalvingGroup {
public:
    enum Side { kProducer = 1, kConsumer = 2 };

    explicit DelayedGroup(std::unique_ptr<HalvingGroup> group) : group_(std::move(group)) {}

    void delay(int sides) { sides_.store(sides, std::memory_order_relaxed); }

    std::size_t point_bytes() const override { return group_->point_bytes(); }
    void set_neutral(Point& out) const override { group_->set_neutral(out); }
    void from_affine(Point& out, const AffinePoint& p) const override {
        after(kProducer).from_affine(out, p);
    }
    void to_affine(AffinePoint& out, const Point& p) const override { group_->to_affine(out, p); }
    void twice(Point& out, const Point& p, int times) const override {
        after(kProducer).twice(out, p, times);
    }
    void add(Point& out, const Point& p, const Point& q, bool subtract) const override {
        after(kConsumer).add(out, p, q, subtract);
    }
    void endomorphism(Point& out, const Point& p, int times) const override {
        group_->endomorphism(out, p, times);
    }
    void make_table(std::span<Point> points) const override { group_->make_table(points); }
    void twice_add(Point& sum, int times, const Point& entry, bool subtract) const override {
        after(kProducer).twice_add(sum, times, entry, subtract);
    }
    void first_half(Point& half, const AffinePoint& p) const override {
        after(kProducer).first_half(half, p);
    }
    void halve(Point& out, const Point& half, int times) const override {
        after(kProducer).halve(out, half, times);
    }
    void add_half(Point& sum, const Point& half, bool subtract) const override {
        after(kConsumer).add_half(sum, half, subtract);
    }

private:
    /// Mostly nothing; sometimes a spin of up to 4 µs; rarely the core is given up.
    const HalvingGroup& after(Side side) const {
        thread_local Random random(now_ns(), "delays");
        const Word draw = (sides_.load(std::memory_order_relaxed) & side) != 0 ? random.next() : ~Word{0};
        if (draw % 16 == 0) {
            for (const auto end = now_ns() + static_cast<std::int64_t>(draw >> 52); now_ns() < end;) {
            }
        }
        if (draw % 512 == 1) std::this_thread::yield();
        if (draw % 2048 == 2) std::this_thread::sleep_for(std::chrono::microseconds(20));
        return *group_;
    }

    std::unique_ptr<HalvingGroup> group_;
    std::atomic<int> sides_{0};
};

}  // namespace ecbench
