#include <unistd.h>

#include <iostream>
#include <set>

#include "algos/base/integer.hpp"
#include "cli/commands/commands.hpp"
#include "cli/experiment/case.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/measure/trial.hpp"
#include "cli/text/format.hpp"
#include "cli/text/table.hpp"
#include "cli/text/typed.hpp"
#include "gpu/devices.hpp"

namespace ecbench {
namespace {

std::vector<const Curve*> curves_of(const Algorithm& algorithm) {
    std::vector<const Curve*> curves;
    for (const Curve& curve : built_in_curves()) {
        if (algorithm.works_on(Domain::kCurve) &&
            algorithm.why_inapplicable({algorithm.operations().front(), &curve}).empty())
            curves.push_back(&curve);
    }
    return curves;
}

/// Why this machine can run the value on no curve, or on no modulus. Empty if it can on some.
std::string why_unavailable(const Algorithm& algorithm, const Option& option, int value) {
    std::string reason;
    const Operation operation = option.only_for.value_or(algorithm.operations().front());
    const bool on_moduli = domain_of(operation) == Domain::kModulus;
    for (const Curve* curve : on_moduli ? std::vector<const Curve*>{nullptr} : curves_of(algorithm)) {
        Case spec{.algorithm = &algorithm,
                  .operation = operation,
                  .curve = curve,
                  .settings = Settings(algorithm.options)};
        spec.settings.set(option, value);
        spec.resolve();
        if (spec.skip_reason.empty()) return "";
        if (spec.unavailable) reason = spec.skip_reason;
    }
    return reason;
}

Json option_json(const Option& option, int value) {
    return Archive::write(option_value(option, value));
}

Json describe_option(const Algorithm& algorithm, const Option& option) {
    Json json{{"default", option.fallback ? option_json(option, *option.fallback) : Json("auto")},
              {"help", option.help}};
    if (option.choices.empty()) {
        json["min"] = option.min;
        json["max"] = option.max;
    } else if (!option.fallback) {
        json["values"].push_back("auto");
    }
    for (const Choice& choice : option.choices) {
        json["values"].push_back(option_json(option, choice.value));
        const std::string reason = why_unavailable(algorithm, option, choice.value);
        if (!reason.empty()) json["unavailable"][std::string(choice.name)] = reason;
    }
    if (option.needs != nullptr)
        json["needs"][std::string(option.needs->name)] = option_json(*option.needs, option.needed_value);
    if (option.only_for) json["needs"]["operation"] = name_of(*option.only_for);
    return json;
}

Json describe_algorithm(const Algorithm& algorithm) {
    const std::string missing = algorithm.missing();
    Json json{{"name", algorithm.name},
              {"summary", algorithm.summary},
              {"operations", Json::array()},
              {"curves", Json::array()},
              {"options", Json::object()},
              {"peer", algorithm.peer},
              {"constant_time", algorithm.constant_time},
              {"available", missing.empty()},
              {"reason", missing.empty() ? Json() : Json(missing)}};
    if (algorithm.is_plugin()) json["plugin"] = algorithm.plugin;
    if (algorithm.library) {
        const auto [version, build] = algorithm.library();
        json["library"] = {{"version", version}, {"build", build}};
    }
    for (const Operation operation : algorithm.operations()) json["operations"].push_back(name_of(operation));
    for (const Operation operation : algorithm.variable_time)
        json["constant_time_except"].push_back(name_of(operation));
    for (const Curve* curve : curves_of(algorithm)) json["curves"].push_back(curve->name);
    for (const Option* option : algorithm.options)
        json["options"][std::string(option->name)] = describe_option(algorithm, *option);
    return json;
}

std::vector<std::string_view> aliases_of(const Curve& curve) {
    std::vector<std::string_view> aliases(curve.aliases.begin(), curve.aliases.end());
    std::erase(aliases, "");
    return aliases;
}

Json describe_curve(const Curve& curve) {
    return {
        {"name", curve.name},
        {"form", curve.model->name},
        {"bits", curve.field.bits()},
        {"cofactor", curve.cofactor.bit_length() < kWordBits ? Json(curve.cofactor.words[0])
                                                             : Json(hex_text(to_integer(curve.cofactor)))},
        {"aliases", aliases_of(curve)}};
}

std::string operations_text(const std::vector<Operation>& operations, std::string_view separator) {
    return joined(mapped(operations, [](Operation operation) { return name_of(operation); }), separator);
}

void print_algorithm(const Algorithm& algorithm, std::set<std::string>& unavailable) {
    std::cout << algorithm.name << ": " << algorithm.summary
              << (algorithm.is_plugin() ? "; from " + printable(algorithm.plugin) : "")
              << (algorithm.peer ? "; a peer" : "") << (algorithm.constant_time ? "; constant time" : "");
    if (!algorithm.variable_time.empty())
        std::cout << ", except " << operations_text(algorithm.variable_time, " and ");
    if (const std::string missing = algorithm.missing(); !missing.empty())
        std::cout << "\n  unavailable: " << missing;
    if (algorithm.library) {
        const auto [version, build] = algorithm.library();
        std::cout << "\n  library: " << printable(version) << (build.empty() ? "" : ", " + printable(build));
    }
    std::cout << "\n  operations: " << operations_text(algorithm.operations(), " ");
    const std::vector<const Curve*> curves = curves_of(algorithm);
    if (!curves.empty()) std::cout << "\n  curves:";
    for (const Curve* curve : curves) std::cout << " " << curve->name;
    for (const Option* option : algorithm.options) {
        std::vector<std::string> values;
        if (option->choices.empty())
            values.push_back(fmt::format("{}..{}", option->min, option->max));
        else if (!option->fallback)
            values.emplace_back("auto");
        for (const Choice& choice : option->choices) {
            values.emplace_back(choice.name);
            if (std::string reason = why_unavailable(algorithm, *option, choice.value); !reason.empty())
                unavailable.insert(std::move(reason));
        }
        std::cout << fmt::format("\n  {}={} (default {})\n      {}", option->name, fmt::join(values, "|"),
                                 option->fallback ? option->text_of(*option->fallback) : "auto",
                                 option->help);
    }
    std::cout << "\n\n";
}

}  // namespace

int list_command(const Arguments& arguments) {
    std::vector<DeviceFacts> found;
    for (const Api api : {Api::kCuda, Api::kOpenCl}) {
        for (const auto& device : runtime_of(api).devices) found.push_back(facts_of(device->info()));
    }
    if (arguments.json) {
        const Json listing{{"algorithms", mapped(registry(), describe_algorithm)},
                           {"curves", mapped(built_in_curves(), describe_curve)},
                           {"devices", Archive::write(found)}};
        std::cout << json_text(listing, 2) << "\n";
        return kSuccess;
    }

    std::set<std::string> unavailable;
    for (const Algorithm& algorithm : registry()) print_algorithm(algorithm, unavailable);
    Table curves{.columns = {{"curve"}, {"form"}, {"bits", true}, {"also called"}}};
    for (const Curve& c : built_in_curves())
        curves.rows.push_back({std::string(c.name), std::string(c.model->name),
                               fmt::to_string(c.field.bits()), joined(aliases_of(c), ", ")});
    Table devices{.columns = {{"device"}, {"type"}, {"name"}, {"units", true}, {"memory (MiB)", true}}};
    for (const DeviceFacts& d : found)
        devices.rows.push_back(
            {d.id, d.type, d.name, fmt::to_string(d.units), fmt::to_string(d.memory_bytes >> 20)});
    std::vector<Table> tables{curves};
    if (!devices.rows.empty()) tables.push_back(devices);
    for (const std::string& reason : unavailable)
        tables.back().notes.push_back(fmt::format("Unavailable here: {}.", reason));
    print(tables);
    return kSuccess;
}

}  // namespace ecbench
