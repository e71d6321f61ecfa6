#pragma once

#include <cstddef>

#include "algos/base/uncopyable.hpp"

namespace ecbench {

/// An array on the heap, for code that is compiled on demand: <vector> or <memory> would double the time that
/// a small module takes to compile.
template <class T>
class Buffer : Uncopyable {
public:
    explicit Buffer(std::size_t count = 0) { reset(count); }
    ~Buffer() { delete[] items_; }

    /// Loses the contents.
    void reset(std::size_t count) {
        delete[] items_;
        items_ = new T[count]{};
    }

    T* data() const { return items_; }
    T& operator[](std::size_t i) const { return items_[i]; }

private:
    T* items_ = nullptr;
};

}  // namespace ecbench
