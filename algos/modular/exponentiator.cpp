#include "algos/modular/exponentiator.hpp"

namespace ecbench {
namespace {

int longest_exponent(ModularProblems lanes) {
    int bits = 0;
    for (const ModularProblem& problem : lanes) bits = std::max(bits, problem.b_bits);
    return bits;
}

}  // namespace

int best_window(Exponentiation method, int exponent_bits) {
    const auto beyond = [&](std::initializer_list<int> lengths) {
        return 1 + static_cast<int>(std::count_if(lengths.begin(), lengths.end(),
                                                  [&](int length) { return exponent_bits > length; }));
    };
    // Each limit is where the next window's table costs as many products as its longer digits save.
    if (method == Exponentiation::kSlidingWindow) return beyond({12, 24, 80, 240, 672, 1792, 4608});
    if (method == Exponentiation::kKary) return beyond({16, 48, 140, 394, 1078, 2869, 7400});
    // Reading the whole table for each digit favours a smaller one.
    return beyond({4, 24, 128, 1280});
}

int Exponentiator::window_for(ModularProblems lanes) const {
    const int bits = longest_exponent(lanes);
    return plan_.window == 0 ? best_window(plan_.method, bits) : std::clamp(bits, 1, plan_.window);
}

void Exponentiator::set_up(ModularProblems lanes, int words) {
    table_.reserve(((std::size_t{1} << window_for(lanes)) + 1) * words);
}

Exponentiator::Steps Exponentiator::raise(Word* x, ModularProblems lanes, int words) {
    words_ = words;
    steps_ = {};
    // RSA's public exponents are short and sparse, so a table would cost more than it saves.
    const auto is_shared_and_public = [&](const ModularProblem& problem) {
        return problem.b_is_public && problem.b_bits <= kWordBits &&
               std::ranges::equal(problem.b_words(), lanes.front().b_words());
    };
    if (std::ranges::all_of(lanes, is_shared_and_public)) {
        slide(x, lanes.front(), 1);
        return steps_;
    }
    const int window = window_for(lanes);
    plan_.method == Exponentiation::kSlidingWindow ? slide(x, lanes.front(), window)
                                                   : step_by_digits(x, lanes, window);
    return steps_;
}

void Exponentiator::multiply(Word* out, const Word* a, const Word* b) {
    ring_.multiply(out, a, b);
    ++steps_.products;
}

void Exponentiator::square(Word* out, const Word* a, int times) {
    if (times > 0) ring_.square(out, a, times);
    steps_.squares += times;
}

void Exponentiator::set_one(Word* x) {
    static constexpr Word kOne = 1;
    for (int lane = 0; lane < ring_.lanes(); ++lane) ring_.load(x, lane, {&kOne, 1});
    ring_.to_montgomery(x);
    steps_.products += ring_.uses_montgomery_form() ? 1 : 0;
}

void Exponentiator::slide(Word* x, const ModularProblem& problem, int window) {
    const WordSpan exponent = problem.b_words();
    // The end of the bits below `end` once their leading zeros are dropped.
    const auto significant = [&](int end) {
        while (end > 0) {
            const int count = std::min(end, kWordBits);
            const Word top = bits_at(exponent, end - count, count);
            if (top != 0) return end - count + static_cast<int>(std::bit_width(top));
            end -= count;
        }
        return 0;
    };
    int end = significant(problem.b_bits);
    if (end == 0) return set_one(x);

    std::copy_n(x, words_, entry(0));
    if (window > 1) square(x, x, 1);
    for (int i = 1; i < 1 << (window - 1); ++i) multiply(entry(i), entry(i - 1), x);

    int position = -1;  // The weight of x's lowest digit.
    for (; end > 0; end = significant(position)) {
        const int count = std::min(end, window);
        const Word digit = bits_at(exponent, end - count, count);
        const int zeros = std::countr_zero(digit);
        const Word* power = entry(digit >> zeros >> 1);
        const int next = end - count + zeros;
        if (position < 0) {
            std::copy_n(power, words_, x);
        } else {
            square(x, x, position - next);
            multiply(x, x, power);
        }
        position = next;
    }
    square(x, x, position);
}

void Exponentiator::step_by_digits(Word* x, ModularProblems lanes, int window) {
    const int entries = 1 << window;
    set_one(entry(0));
    std::copy_n(x, words_, entry(1));
    for (int i = 2; i < entries; ++i)
        i % 2 == 0 ? square(entry(i), entry(i / 2), 1) : multiply(entry(i), entry(i - 1), entry(1));

    const std::size_t lane_mask = ring_.lanes() - 1;
    const auto digits_at = [&](int position) {
        Digits digits;
        for (std::size_t i = 0; i < digits.size(); ++i) {
            // An idle lane follows the first, so that it never spoils a digit that the others share.
            const std::size_t lane = (i & lane_mask) < lanes.size() ? i & lane_mask : 0;
            digits[i] = lane < i ? digits[lane] : bits_at(lanes[lane].b_words(), position, window);
        }
        return digits;
    };
    int position = std::max(longest_exponent(lanes) - 1, 0) / window * window;
    std::copy_n(look_up(digits_at(position), entries), words_, x);
    while ((position -= window) >= 0) {
        // The table is read first, so that its loads pass under the squares.
        const Word* power = look_up(digits_at(position), entries);
        square(x, x, window);
        if (power != entry(0)) multiply(x, x, power);
    }
}

const Word* Exponentiator::look_up(const Digits& digits, int entries) {
    Word* chosen = entry(entries);
    if (plan_.method == Exponentiation::kConstantTime) {
        plan_.select(chosen, entry(0), entries, words_, digits.data());
        return chosen;
    }
    if (std::equal(digits.begin() + 1, digits.end(), digits.begin())) return entry(digits[0]);
    for (int i = 0; i < kLineWords; ++i) {
        const Word* from = entry(digits[i]);
        for (int word = i; word < words_; word += kLineWords) chosen[word] = from[word];
    }
    return chosen;
}

}  // namespace ecbench
