// Keeps a careless plugin from spoiling the inputs and the results of other cases. None of this is timed.
#pragma once

#include <span>
#include <vector>

namespace ecbench {

class PluginFence {
public:
    /// Inside a timed call there is no time for it, and the plugin gets the memory itself.
    explicit PluginFence(bool is_up) : is_up_(is_up) {}

    /// Forgets the last call, and makes room for results of that many bytes in all.
    void reset(std::size_t results, std::size_t bytes);
    /// Memory that the plugin may only read.
    void protect(std::span<const std::byte> input);
    /// Where the plugin is to write in place of `result`. It starts as a copy, between two margins.
    void* stand_in_for(std::span<std::byte> result);
    /// Copies the results to their places. Throws ProcessSpoilt if anything else has changed.
    void collect() const;

private:
    struct Result {
        std::span<std::byte> place;
        std::size_t offset;
    };

    bool is_up_;
    std::vector<std::span<const std::byte>> inputs_;
    std::vector<std::byte> copies_;
    std::vector<Result> results_;
    std::vector<std::byte> room_;
    std::size_t used_ = 0;
};

}  // namespace ecbench
