#include "algos/engine/modulus.hpp"

#include <atomic>
#include <stdexcept>

namespace ecbench {
namespace {

std::atomic<std::uint64_t> last_serial = 0;

int checked_bits(WordSpan words) {
    if (words.empty() || words.back() == 0 || words.front() % 2 == 0)
        throw std::invalid_argument("a modulus must be odd, and without leading zeros");
    const std::size_t bits = words.size() * kWordBits - std::countl_zero(words.back());
    if (bits < Modulus::kMinBits || bits > Modulus::kMaxBits)
        throw std::invalid_argument("a modulus is too short or too long");
    return static_cast<int>(bits);
}

}  // namespace

Modulus::Modulus(std::vector<Word> words)
    : words_(std::move(words)), bits_(checked_bits(words_)), serial_(++last_serial) {}

const void* Modulus::find(const std::type_info& type, int parameter) const {
    for (const Derived& entry : derived_) {
        // The addresses of two types are quicker to compare than their names.
        if (entry.type == &type && entry.parameter == parameter) return entry.constants.get();
    }
    return nullptr;
}

const void* Modulus::require(const std::type_info& type, int parameter) const {
    const void* constants = find(type, parameter);
    if (constants == nullptr) throw std::logic_error("the engine was not set up for this modulus");
    return constants;
}

}  // namespace ecbench
