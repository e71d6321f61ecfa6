// A peer that is a library of a few curves, found on the system or named by --peer.
#pragma once

#include "algos/base/lists.hpp"
#include "algos/engine/multiplier.hpp"
#include "algos/modules/process.hpp"
#include "algos/peers/loaded_library.hpp"
#include "algos/peers/peers.hpp"
#include "algos/peers/symbols.hpp"
#include "algos/schemes/modulo.hpp"

namespace ecbench {

/// The first of its files that will do: among those that scripts/install-dependencies puts beside the
/// program, which are newer, and then the system's.
template <class Library>
std::shared_ptr<const Library> find_library() {
    for (const std::filesystem::path& folder : {own_executable().parent_path() / "peers/lib", {}}) {
        for (const char* file : Library::kFiles) {
            void* found = dlopen((folder / file).c_str(), RTLD_NOW | RTLD_LOCAL);
            try {
                if (found != nullptr)
                    return std::make_shared<Library>(Library{Symbols(found, Library::kName)});
            } catch (const Error&) {
                continue;  // It was built without a part that is needed.
            }
        }
    }
    return nullptr;
}

/// Library is made of Symbols. It has kName, kFiles and kAdvice; description(), whose factories are still
/// null, and whose restriction names its curves; version(), handicaps(Task) and multiplier(Setup).
template <class Library>
Algorithm curve_library_peer(void* handle = nullptr) {
    Algorithm peer = Library::description();
    peer.name = Library::kName;
    peer.accepts = every_model();
    peer.peer->on_library = curve_library_peer<Library>;

    const std::shared_ptr<const Library> library =
        handle != nullptr ? std::make_shared<Library>(Library{Symbols(handle, Library::kName)})
                          : find_library<Library>();
    if (!library) {
        peer.missing = [] {
            return fmt::format("{0} was not found; {1}name it with --peer {0}=LIBRARY", Library::kName,
                               Library::kAdvice);
        };
        return peer;
    }
    peer.modules = [](const Task& task, const Settings& /*settings*/) {
        return is_scheme(task.operation) ? std::vector{Modulo::module()} : std::vector<Module>();
    };
    peer.factories.front().prepare = [library](const Setup& setup) { return library->multiplier(setup); };
    peer.peer->library = [library] { return library->version(); };
    peer.peer->handicaps = [library](const Task& task) { return library->handicaps(task); };
    return peer;
}

/// The row of a library's table that is for the curve, or null. Its `name` is that of the built-in one.
const auto* row_for(const auto& rows, const Curve& curve) {
    return find_in(rows, true, [&](const auto& row) { return is_twin_of(curve, row.name); });
}

}  // namespace ecbench
