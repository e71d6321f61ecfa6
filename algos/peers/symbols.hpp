// The functions of a library from dlopen().
#pragma once

#include <dlfcn.h>

#include <string>

#include "algos/base/errors.hpp"

namespace ecbench {

class Symbols {
public:
    /// Converts to any pointer to a function.
    struct Symbol {
        void* address;

        template <class Function>
        operator Function*() const {
            return reinterpret_cast<Function*>(address);
        }
    };

    /// The handle stays open. `kind` names the library that it should be.
    Symbols(void* handle, std::string_view kind) : handle_(handle), kind_(kind) {}

    Symbol optional(const std::string& name) const { return {dlsym(handle_, name.c_str())}; }
    Symbol required(const std::string& name) const {
        const Symbol symbol = optional(name);
        if (symbol.address == nullptr)
            throw Error("it is no {} that ecbench can call: it lacks {}", kind_, name);
        return symbol;
    }

private:
    void* handle_;
    std::string_view kind_;
};

}  // namespace ecbench
