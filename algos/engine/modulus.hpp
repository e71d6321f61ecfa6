// An odd modulus, with whatever each algorithm has derived from it.
#pragma once

#include <memory>
#include <span>
#include <typeinfo>
#include <vector>

#include "algos/base/natural.hpp"

namespace ecbench {

/// An integer of any length, least significant word first. It may have leading zeros.
using WordSpan = std::span<const Word>;

class Modulus {
public:
    static constexpr int kMinBits = 2;
    static constexpr int kMaxBits = 16384;

    /// Odd, within the limits above, and without leading zeros.
    explicit Modulus(std::vector<Word> words);

    WordSpan words() const { return words_; }
    int size() const { return static_cast<int>(words_.size()); }
    int bits() const { return bits_; }
    /// Unlike its address, this is never used again.
    std::uint64_t serial() const { return serial_; }

    /// Makes Constants(*this, parameter, more...), unless that has been done for the parameter. Not for the
    /// timed region, or for threads.
    template <class Constants, class... More>
    const Constants& derive(int parameter = 0, const More&... more) {
        if (find(typeid(Constants), parameter) == nullptr)
            derived_.push_back(
                {&typeid(Constants), parameter, std::make_shared<Constants>(*this, parameter, more...)});
        return derived<Constants>(parameter);
    }

    /// What derive() has made.
    template <class Constants>
    const Constants& derived(int parameter = 0) const {
        return *static_cast<const Constants*>(require(typeid(Constants), parameter));
    }

private:
    struct Derived {
        const std::type_info* type;
        int parameter;
        std::shared_ptr<const void> constants;
    };

    const void* find(const std::type_info& type, int parameter) const;
    const void* require(const std::type_info& type, int parameter) const;

    std::vector<Word> words_;
    int bits_;
    std::uint64_t serial_;
    std::vector<Derived> derived_;
};

}  // namespace ecbench
