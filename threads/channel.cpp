#include "threads/channel.hpp"

namespace ecbench {

Channel::Channel(Sync sync, int capacity, bool crowded)
    : sync_(sync), crowded_(crowded), batch_locks_(sync == Sync::kMutex ? capacity + 1 : 0) {}

void Channel::open() {
    published_.store(0, std::memory_order_relaxed);
    if (sync_ == Sync::kMutex) batch_locks_[0].lock();
    if (sync_ == Sync::kGate) {
        mutex_.lock();
        gate_shut_ = true;
    }
}

void Channel::publish(int batch, int points) {
    if (sync_ == Sync::kMutex) {
        batch_locks_[batch + 1].lock();  // Before the consumer can get that far.
        batch_locks_[batch].unlock();
    } else if (sync_ == Sync::kSignal) {
        {
            const std::lock_guard lock(mutex_);
            published_.store(points, std::memory_order_relaxed);
        }
        signal_.notify_one();
    } else {
        published_.store(points, std::memory_order_release);
    }
}

void Channel::release_gate() {
    if (!gate_shut_) return;
    gate_shut_ = false;
    mutex_.unlock();
}

void Channel::close(int batches) {
    if (sync_ == Sync::kMutex) batch_locks_[batches].unlock();
    release_gate();
}

void Channel::pass_gate() {
    const std::lock_guard lock(mutex_);
}

bool Channel::await(int batch, int points) {
    if (batch == 0) seen_ = 0;
    const auto ready = [&] {
        return seen_ >= points || (seen_ = published_.load(std::memory_order_acquire)) >= points;
    };
    if (sync_ == Sync::kGate) return ready();
    if (sync_ == Sync::kSpin) {
        spin_until(crowded_, ready);
    } else if (sync_ == Sync::kMutex) {
        const std::lock_guard lock(batch_locks_[batch]);
    } else if (seen_ < points) {
        std::unique_lock lock(mutex_);
        signal_.wait(lock, ready);
    }
    return true;
}

}  // namespace ecbench
