// A shared library that is loaded at run time, so that the binary starts without it.
#pragma once

#include <dlfcn.h>

#include <initializer_list>
#include <stdexcept>
#include <string>

namespace ecbench {

/// It is never unloaded: drivers keep threads and exit handlers.
class Library {
public:
    /// The first of the files that loads.
    Library(std::initializer_list<const char*> files) {
        for (const char* file : files) {
            if (handle_ == nullptr) handle_ = dlopen(file, RTLD_NOW);
        }
        if (handle_ == nullptr) throw std::runtime_error(dlerror());
    }

    template <class Function>
    Function* find(const char* name) const {
        void* address = dlsym(handle_, name);
        if (address == nullptr)
            throw std::runtime_error(std::string("the library is too old to have ") + name);
        return reinterpret_cast<Function*>(address);
    }

private:
    void* handle_ = nullptr;
};

}  // namespace ecbench

// A member with the name and type that the API's header gives the function, in a struct that has a `library`.
// The header may make the name a macro for a later version of it.
#define ECBENCH_TEXT_OF(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ECBENCH_IMPORT(name) decltype(::name)* name = library.find<decltype(::name)>(ECBENCH_TEXT_OF(name))
