// A peer that is the library of one group, found on the system or named by --peer.
#pragma once

#include "algos/engine/multiplier.hpp"
#include "algos/peers/peers.hpp"
#include "algos/peers/symbols.hpp"

namespace ecbench {

/// The name of the file behind any links, which is all that these libraries tell of their versions.
std::string file_of_symbol(const void* address);

/// Whether the curve has the parameters of the built-in one of that name.
bool is_twin_of(const Curve& curve, std::string_view name);

/// Library is made of Symbols. It has kName, kFiles and kAdvice; description(), whose factories are still
/// null, and whose restriction names its curves; version() and multiplier(Setup). Without a handle, the first
/// of its files that will do is taken.
template <class Library>
Algorithm curve_library_peer(void* handle = nullptr) {
    Algorithm peer = Library::description();
    peer.name = Library::kName;

    peer.accepts = every_model();
    peer.constant_time = true;
    peer.peer->on_library = curve_library_peer<Library>;

    std::shared_ptr<const Library> library;
    if (handle != nullptr) library = std::make_shared<Library>(Symbols(handle, Library::kName));
    for (const char* file : Library::kFiles) {
        void* found = library ? nullptr : dlopen(file, RTLD_NOW | RTLD_LOCAL);
        try {
            if (found != nullptr) library = std::make_shared<Library>(Symbols(found, Library::kName));
        } catch (const Error&) {
            continue;  // It was built without a part that is needed.
        }
    }
    if (!library) {
        peer.missing = [] {
            return fmt::format("{0} was not found; {1}name it with --peer {0}=LIBRARY", Library::kName,
                               Library::kAdvice);
        };
        return peer;
    }
    peer.factories.front().prepare = [library](const Setup& setup) { return library->multiplier(setup); };
    peer.peer->library = [library] { return library->version(); };
    return peer;
}

}  // namespace ecbench
