// Opens a plugin, checks what it declares, and describes its algorithms.
#include <dlfcn.h>

#include <deque>
#include <filesystem>

#include "cli/experiment/axis.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/operations/description.hpp"
#include "cli/system/program.hpp"
#include "cli/system/sandbox.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"

namespace ecbench {
namespace {

constexpr double kLoadingSeconds = 10;

/// Descriptions only point to their parts, so these last as long as the libraries.
template <class Part>
Part& lasting(Part part) {
    static std::deque<Part> parts;
    return parts.emplace_back(std::move(part));
}

std::string_view checked_name(const Location& where, std::string_view what, const char* name,
                              std::string_view joiners) {
    const std::string_view text = name != nullptr ? name : "";
    if (text.empty() || text.size() > 60 || joiners.find(text.front()) != std::string_view::npos ||
        text.find_first_not_of(fmt::format("abcdefghijklmnopqrstuvwxyz0123456789{}", joiners)) !=
            std::string_view::npos) {
        where.fail("the name of {} takes up to 60 lower-case letters, digits and {}; this one is {}", what,
                   joiners, quote(text));
    }
    return text;
}

std::string_view plain_line(const char* text) {
    return lasting(printable(text != nullptr ? text : ""));
}

void require_free_option(const Location& where, std::string_view name, const Algorithm& owner) {
    const auto is = [&](std::string_view other) { return same_name(name, other); };
    if (std::ranges::any_of(kCommonKeys, is) || std::ranges::any_of(kMethodKeys, is) || is("seed") ||
        is("device"))
        where.fail("{} is a key of ecbench's own, and cannot be an option", quote(name));
    if (find_option(owner, name) != nullptr)
        where.fail("{} declares the option {} twice", owner.name, quote(name));
    for (const auto& options : {all_options(), owner.options}) {
        for (const Option* other : options) {
            if (is(other->name) && name != other->name)
                where.fail("the option {} must be spelled {}", quote(name), quote(other->name));
        }
    }
}

Option plugin_option(const Location& where, const ecbench_option& declared) {
    Option option{.name = checked_name(where, "an option", declared.name, "_"),
                  .help = plain_line(declared.help),
                  .min = declared.min,
                  .max = declared.max,
                  .fallback = declared.usual};
    if (declared.choices != nullptr) {
        std::vector<Choice>& choices = lasting(std::vector<Choice>{});
        for (const char* const* name = declared.choices; *name != nullptr; ++name) {
            choices.emplace_back(checked_name(where, "a choice", *name, "-_."), choices.size());
            if (same_name(*name, "auto"))
                where.fail("\"auto\" stands for the default, and cannot be a choice");
        }
        option.choices = choices;
        option.min = 0;
        option.max = static_cast<int>(choices.size()) - 1;
    }
    if (declared.usual < option.min || declared.usual > option.max)
        where.fail("the default of {} is not among its values", quote(option.name));
    if (option.name == "threads" && (option.min < 1 || option.max > Case::kMaxWorkers))
        where.fail("\"threads\" must be an integer from 1 to at most {}", Case::kMaxWorkers);
    return option;
}

int plugin_threads(const Settings& settings) {
    constexpr Option kDeclared{.name = "threads", .help = ""};
    return settings.takes(kDeclared) ? settings.get(kDeclared) : 1;
}

Algorithm plugin_algorithm(const Location& where, const ecbench_algorithm& declared) {
    Algorithm algorithm{.name = checked_name(where, "an algorithm", declared.name, "-_"),
                        .summary = plain_line(declared.summary),
                        .accepts = every_model(),
                        .constant_time = declared.constant_time,
                        .threads = plugin_threads};
    for (const Algorithm& other : registry()) {
        if (same_name(algorithm.name, other.name))
            where.fail("there is already an algorithm named {}", quote(other.name));
    }
    for (const ecbench_option& each : std::span(declared.options, declared.option_count)) {
        const Option& option = lasting(plugin_option(where, each));
        require_free_option(where, option.name, algorithm);
        algorithm.options.push_back(&option);
    }
    for (const OperationInfo& info : kOperationTable) {
        if (auto factory = description_of(info.operation).from_plugin(declared, info.operation))
            algorithm.factories.push_back(std::move(*factory));
    }
    if (algorithm.factories.empty())
        where.fail("{} has none of scalar_mul, mod_exp and mod_mul", algorithm.name);
    return algorithm;
}

void add_plugin(const Location& where, const std::filesystem::path& file) {
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) where.fail("cannot load it: {}", dlerror());
    const auto entry =
        reinterpret_cast<decltype(&ecbench_plugin_entry)>(dlsym(library, "ecbench_plugin_entry"));
    if (entry == nullptr) where.fail("it is no ecbench plugin: it does not define ecbench_plugin_entry");
    const ecbench_plugin* plugin = entry();
    if (plugin != nullptr && plugin->version != ECBENCH_PLUGIN_VERSION)
        where.fail("it was built for version {} of the plugin interface, and this ecbench has version {}",
                   plugin->version, ECBENCH_PLUGIN_VERSION);
    if (plugin == nullptr || plugin->count == 0) where.fail("it declares no algorithm");
    const Word hash = stable_hash(read_bytes(file));
    for (const ecbench_algorithm& declared : std::span(plugin->algorithms, plugin->count)) {
        Algorithm algorithm = plugin_algorithm(where, declared);
        algorithm.plugin = lasting(file.filename().string());
        algorithm.plugin_hash = hash;
        registry().push_back(std::move(algorithm));
    }
}

}  // namespace

void load_plugin(const std::string& path) {
    const Location where{fmt::format("--plugin {}", printable(path))};
    if (path.empty()) throw UsageError("--plugin needs the path of a shared library");
    // An absolute path, so that no library of that name is searched for.
    const std::filesystem::path file = std::filesystem::absolute(path);
    try {
        Sandbox::once(kLoadingSeconds, [&] {
            const Sandbox::Step step(0);
            add_plugin(where, file);
            return Json();
        });
    } catch (const Sandbox::Death& death) {
        where.fail("while it was being loaded, {}", death.out_of_time ? "it hung" : death.what());
    }
    const DivertedOutput diverted;
    add_plugin(where, file);
}

}  // namespace ecbench
