#include "algos/host/description.hpp"

#include "algos/host/formulas.hpp"
#include "algos/scalar/counted.hpp"

namespace ecbench {
namespace {

constexpr Code kHostCode{"algos/host/formulas.hpp", "new_host_arithmetic"};

}  // namespace

Settings host_settings(const Task& task, const Settings& of_plugin) {
    Settings settings(kHostOptions);
    for (const Option* option : kHostOptions) {
        if (of_plugin.has(*option)) settings.set(*option, of_plugin.get(*option));
    }
    resolve_arithmetic(task, settings);
    return settings;
}

void resolve_host(const Task& task, Settings& of_plugin) {
    if (task.curve == nullptr) {
        for (const Option* option : kHostOptions) of_plugin.mark_unused(*option);
        return;
    }
    const Settings host = host_settings(task, of_plugin);
    for (const Settings::Entry& entry : host.entries())
        entry.unused ? of_plugin.mark_unused(*entry.option)
                     : of_plugin.choose(*entry.option, host.get(*entry.option));
}

std::vector<Module> host_modules(const Task& task, const Settings& of_plugin) {
    if (task.curve == nullptr) return {};
    return modules_of<kHostCode, kGroupCode>(task, host_settings(task, of_plugin));
}

std::unique_ptr<HostArithmetic> make_host_arithmetic(const Setup& setup) {
    const auto make =
        compiled_or_counted(kHostCode, setup, []<class K>(K) { return &new_host_arithmetic<K>; });
    return std::unique_ptr<HostArithmetic>(make(setup.curve()));
}

}  // namespace ecbench
