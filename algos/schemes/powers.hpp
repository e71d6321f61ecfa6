// The module behind square roots: a power with a public exponent, in each of the lanes L.
//
// The exponents of the usual primes are a few long runs of ones. So the chain keeps x^(2^k - 1) for k = 1, 2,
// 4 and so on, which it meets on the way through the first run, and appends each further run in pieces of
// those lengths.
#pragma once

#include "algos/base/array.hpp"
#include "algos/base/natural.hpp"

namespace ecbench {

/// Elements that take each step together. A chain of squares is bound by latency, so two on words cost little
/// more than one.
template <class L, int Count>
struct Together {
    Array<typename L::Field, Count> items;

    [[gnu::noinline]] Together squared(int times) const {
        auto all = items;
        for (int i = 0; i < times; ++i)
            unrolled<Count>([&](int j) ECBENCH_INLINE_LAMBDA { all[j] = square(all[j]); });
        return {all};
    }
    Together times(Together other) const {
        for (int j = 0; j < Count; ++j) other.items[j] = L::times(items[j], other.items[j]);
        return other;
    }
};

/// The exponent is not 0.
template <class F>
F power_by_runs(const F& x, const Natural& exponent) {
    int end = exponent.bit_length();  // The bits from here up are done.
    const auto ones_below = [&](int most) {
        int count = 0;
        while (count < most && count < end && exponent.bit(end - 1 - count) != 0) ++count;
        return count;
    };
    Array<F, 10> runs;
    runs[0] = x;
    --end;
    int longest = 0;
    for (; ones_below(1 << longest) == 1 << longest; end -= 1 << longest++)
        runs[longest + 1] = runs[longest].squared(1 << longest).times(runs[longest]);
    F power = runs[longest];
    int zeros = 0;
    while (end > 0) {
        const auto ones = static_cast<unsigned>(ones_below(1 << longest));
        const int piece = ones == 0 ? 0 : static_cast<int>(std::bit_width(ones)) - 1;
        end -= 1 << piece;
        zeros += 1 << piece;
        if (ones == 0) continue;
        power = power.squared(zeros).times(runs[piece]);
        zeros = 0;
    }
    return power.squared(zeros);
}

/// Raises the first numbers, as many as fit that many vectors, and returns how many those were.
template <class L, int Vectors>
std::size_t raise_first(Natural* numbers, std::size_t count, const Natural& exponent) {
    const std::size_t used = count < Vectors * L::kCount ? count : Vectors * L::kCount;
    Array<typename L::Numbers, Vectors> lanes{};
    for (std::size_t i = 0; i < used; ++i) lanes[i / L::kCount][i % L::kCount] = numbers[i];
    Together<L, Vectors> x;
    for (int v = 0; v < Vectors; ++v) x.items[v] = L::load(lanes[v]);
    x = power_by_runs(x, exponent);
    for (int v = 0; v < Vectors; ++v) L::unload(lanes[v], x.items[v]);
    for (std::size_t i = 0; i < used; ++i) numbers[i] = lanes[i / L::kCount][i % L::kCount];
    return used;
}

/// Replaces each reduced number by its power.
template <class K>
void raise_all(Natural* numbers, std::size_t count, const Natural& exponent) {
    using L = typename K::Lanes;
    for (std::size_t done = 0; done < count;) {
        const auto raise = count - done > 1 ? raise_first < L, L::kCount == 1 ? 2 : 1 > : raise_first<L, 1>;
        done += raise(numbers + done, count - done, exponent);
    }
}

}  // namespace ecbench
