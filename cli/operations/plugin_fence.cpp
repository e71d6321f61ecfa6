#include "cli/operations/plugin_fence.hpp"

#include <algorithm>

#include "algos/base/errors.hpp"
#include "algos/base/lists.hpp"

namespace ecbench {
namespace {

constexpr std::byte kMarginByte{0xa5};
constexpr std::size_t kMargin = 64;
/// After the last result, so that a long overrun is found before it reaches other memory.
constexpr std::size_t kLastMargin = 4096;

}  // namespace

void PluginFence::reset(std::size_t results, std::size_t bytes) {
    if (!is_up_) return;
    inputs_.clear();
    copies_.clear();
    results_.clear();
    room_.assign(bytes + results * kMargin + kLastMargin, kMarginByte);
    used_ = 0;
}

void PluginFence::protect(std::span<const std::byte> input) {
    if (!is_up_) return;
    inputs_.push_back(input);
    append(copies_, input);
}

void* PluginFence::stand_in_for(std::span<std::byte> result) {
    if (!is_up_) return result.data();
    const std::size_t offset = results_.emplace_back(Result{result, used_ + kMargin}).offset;
    used_ = offset + result.size();
    std::ranges::copy(result, &room_.at(offset));
    return &room_.at(offset);
}

void PluginFence::collect() const {
    if (!is_up_) return;
    const std::byte* copy = copies_.data();
    for (const std::span<const std::byte> input : inputs_) {
        if (!std::equal(input.begin(), input.end(), copy)) throw ProcessSpoilt("it changed its inputs");
        copy += input.size();
    }
    const auto require_margin = [this](std::size_t first, std::size_t size) {
        if (std::count(&room_[first], &room_[first] + size, kMarginByte) != static_cast<std::ptrdiff_t>(size))
            throw ProcessSpoilt("it wrote outside its result");
    };
    for (const auto& [place, offset] : results_) {
        require_margin(offset - kMargin, kMargin);
        std::copy_n(&room_[offset], place.size(), place.begin());
    }
    require_margin(used_, kLastMargin);
}

}  // namespace ecbench
