#include "algos/scalar/pippenger/bucket_method.hpp"

#include <algorithm>

namespace ecbench {

BucketPlan::BucketPlan(const Curve& curve, const Endomorphism* map, int window_bits, int thread_count)
    : glv(map),
      width(window_bits),
      windows((map != nullptr ? map->bits : curve.order.bit_length()) / width + 1),
      threads(thread_count) {}

int BucketPlan::best_width(const Curve& curve, const Endomorphism* map, std::size_t terms, int thread_count,
                           int widest) {
    const auto additions = [&](int bits) {
        const BucketPlan plan(curve, map, bits, thread_count);
        // A bucket's first point costs no addition, and pouring the bucket costs two.
        const double filling =
            static_cast<double>(terms * plan.windows) * (map != nullptr ? 2 : 1) / thread_count;
        return filling + 1.25 * static_cast<double>(plan.windows_of(thread_count / 2) * plan.buckets());
    };
    int best = 2;
    for (int bits = 3; bits <= widest; ++bits) best = additions(bits) < additions(best) ? bits : best;
    return best;
}

BucketShare::BucketShare(const BucketPlan& plan, int thread, std::unique_ptr<Buckets> buckets)
    : plan_(plan),
      thread_(thread),
      first_window_(plan.first_window(thread)),
      windows_(plan.windows_of(thread)),
      buckets_(std::move(buckets)) {
    deposits_.reserve(2 * Buckets::kChunk * windows_);
}

void BucketShare::deposit(const Endomorphism::Half& scalar, std::size_t point, int first, int end) {
    const int width = plan_.width;
    const Word radix = Word{1} << width;
    for (int window = first; window < end; ++window) {
        // The window's bits with the one below them. The top one counts as negative.
        const int position = (first_window_ + window) * width;
        const Word bits =
            (position == 0 ? scalar.size.words[0] << 1 : scalar.size.bits_from(position - 1)) % (2 * radix);
        const bool negative = bits >= radix;
        const Word size = negative ? radix - (bits + 1) / 2 : (bits + 1) / 2;
        if (size != 0)
            deposits_.push_back({static_cast<std::uint32_t>(bucket(window, size)),
                                 static_cast<std::uint16_t>(point), negative != (scalar.negative != 0)});
    }
}

void BucketShare::fill(std::span<const ScalarProblem> terms) {
    // The run starts at one term of its first window, and stops before one of its last.
    const auto edge = [&](int thread, int window) {
        return terms.size() * (thread * plan_.windows - window * plan_.threads) / plan_.threads;
    };
    const std::size_t start = edge(thread_, first_window_);
    const std::size_t stop = edge(thread_ + 1, first_window_ + windows_ - 1);
    for (std::size_t first = 0; first < terms.size(); first += Buckets::kChunk) {
        const std::span chunk = terms.subspan(first, std::min(Buckets::kChunk, terms.size() - first));
        deposits_.clear();
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            const int low = first + i < start ? 1 : 0;
            const int end = first + i < stop ? windows_ : windows_ - 1;
            if (low >= end) continue;
            if (plan_.glv == nullptr) {
                deposit({chunk[i].k, 0}, i, low, end);
                continue;
            }
            const auto [own, image] = plan_.glv->split(chunk[i].k, false);
            deposit(own, i, low, end);
            deposit(image, Buckets::kChunk + i, low, end);
        }
        if (!deposits_.empty()) buckets_->add_chunk(chunk, deposits_);
    }
    buckets_->settle(true);
}

void BucketShare::collect(Point& sum, const Group& group) {
    // The bucket of size 2^j + b is poured into those of 2^j and of b, until only the powers of 2 are left.
    // That takes as many additions as the usual running sums, but those of one j are independent.
    for (std::size_t power = plan_.buckets() / 2; power > 1; power /= 2) {
        for (int window = 0; window < windows_; ++window) {
            for (std::size_t b = 1; b < power; ++b)
                buckets_->pour(bucket(window, power + b), bucket(window, power), bucket(window, b));
        }
        buckets_->settle(false);
    }
    buckets_->settle(true);

    group.set_neutral(sum);
    for (int position = windows_ * plan_.width - 1; position >= 0; --position) {
        group.twice(sum, sum, 1);
        buckets_->take(sum, bucket(position / plan_.width, std::size_t{1} << position % plan_.width));
    }
    group.twice(sum, sum, first_window_ * plan_.width);
}

}  // namespace ecbench
