// One thread's share of Pippenger's method, with Booth's signed digits. Variable time.
//
// The work is a grid of windows by terms. Each thread takes an equal run of it, window after window, so it
// has whole windows and at most two parts of one, whatever the number of threads.
#pragma once

#include <vector>

#include "algos/curve/endomorphism.hpp"
#include "algos/scalar/pippenger/buckets.hpp"

namespace ecbench {

struct BucketPlan {
    BucketPlan(const Curve& curve, const Endomorphism* map, int window_bits, int thread_count);

    /// The width that takes the fewest additions in the busiest thread.
    static int best_width(const Curve& curve, const Endomorphism* map, std::size_t terms, int thread_count,
                          int widest);

    int first_window(int thread) const { return thread * windows / threads; }
    int windows_of(int thread) const {
        return ((thread + 1) * windows + threads - 1) / threads - first_window(thread);
    }
    /// In a window, one for each size of a digit.
    std::size_t buckets() const { return std::size_t{1} << (width - 1); }

    const Endomorphism* glv;
    int width;
    int windows;
    int threads;
};

class BucketShare {
public:
    /// There are buckets for each of the thread's windows.
    BucketShare(const BucketPlan& plan, int thread, std::unique_ptr<Buckets> buckets);

    void fill(std::span<const ScalarProblem> terms);
    /// Its part of the sum. That empties the buckets.
    void collect(Point& sum, const Group& group);

private:
    /// For the thread's own windows from `first` up to `end`.
    void deposit(const Endomorphism::Half& scalar, std::size_t point, int first, int end);
    std::size_t bucket(int window, std::size_t size) const { return window * plan_.buckets() + size - 1; }

    BucketPlan plan_;
    int thread_;
    int first_window_;
    int windows_;
    std::unique_ptr<Buckets> buckets_;
    std::vector<Buckets::Deposit> deposits_;
};

}  // namespace ecbench
